/**
 * @typedef {object} Task
 * @property {File} file
 * @property {Order} order
 * @property {boolean} isUrgent whether someone is looking at the photograph, and waits
 * @property {(reply: Reply) => void} listener hears of the progress, and then of the outcome or the error
 */

/** What the browser's memory holds twice over, beside the frame. */
const mostFileBytes = 1e9;

/** A decoder that takes longer than this is stuck: the slowest formats are some ten times quicker. */
const patienceSeconds = (/** @type {File} */ file) => 30 + file.size / 500e3;

/**
 * Carries out tasks one at a time. Each file gets a new worker, which gives the memory of the last one back, and keeps
 * a crash to its own file. A worker cannot be interrupted, so cancelling ends it.
 */
class Queue {
  /** @type {Task[]} */
  #waiting = [];
  /** @type {Task | undefined} */
  #running;
  /** @type {{worker: Worker, file: File} | undefined} */
  #held;
  #watchdog = 0;
  #module;
  #workerAddress;
  #onChange;

  /**
   * @param {WebAssembly.Module} module
   * @param {string} workerSource
   * @param {() => void} onChange is called when a task has come or gone
   */
  constructor(module, workerSource, onChange) {
    this.#module = module;
    this.#workerAddress = URL.createObjectURL(new Blob([workerSource], { type: "text/javascript" }));
    this.#onChange = onChange;
  }

  /** @returns {Set<File>} those that have a task */
  get files() {
    return new Set([...this.#waiting, ...(this.#running ? [this.#running] : [])].map((task) => task.file));
  }

  /** @param {Task} task replaces one of its kind that still waits */
  add(task) {
    if (task.file.size > mostFileBytes)
      return task.listener({ error: "too large for a browser: the limit is 1 GB, but the installed program takes more" });
    const isOutdated = (/** @type {Task} */ { file, order }) =>
      file === task.file && order.step === task.order.step && order.suffix === task.order.suffix;
    this.#waiting = [...this.#waiting.filter((other) => !isOutdated(other)), task];
    this.#waiting.sort((one, other) => Number(other.isUrgent) - Number(one.isUrgent));
    this.#goOn();
  }

  /** @param {File} file is let go of, and the listeners of its tasks hear no more */
  cancel(file) {
    this.#waiting = this.#waiting.filter((task) => task.file !== file);
    if (this.#held?.file === file) this.#endWorker();
    this.#goOn();
  }

  #goOn() {
    if (!this.#running && this.#waiting.length > 0) {
      const { file, order } = this.#waiting[0];
      if (this.#held?.file !== file) this.#startWorker(file);
      this.#running = this.#waiting.shift();
      this.#held.worker.postMessage({ module: this.#module, file, order });
    }
    this.#onChange();
  }

  /** @param {File} file */
  #startWorker(file) {
    this.#endWorker();
    const worker = new Worker(this.#workerAddress);
    worker.onmessage = ({ data }) => this.#hear(data);
    worker.onerror = ({ message }) => this.#hear({ error: message ?? "the browser did not start a worker" });
    this.#held = { worker, file };
  }

  #endWorker() {
    clearTimeout(this.#watchdog);
    if (this.#held) this.#held.worker.onmessage = null;
    this.#held?.worker.terminate();
    this.#held = this.#running = undefined;
  }

  /** @param {Reply} reply */
  #hear(reply) {
    clearTimeout(this.#watchdog);
    const { file, listener } = this.#running;
    if (reply.progress?.step === "read") {
      const giveUp = () => this.#hear({ error: "the decoder hung on it, so the file is probably damaged" });
      this.#watchdog = setTimeout(giveUp, 1000 * patienceSeconds(file));
    }
    if (reply.outcome) this.#running = undefined;
    if ("error" in reply) this.#endWorker();
    listener(reply);
    this.#goOn();
  }
}
