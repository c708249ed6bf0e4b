const stepNames = {
  read: "Reading the file",
  levels: "Finding the clip levels",
  rebuild: "Rebuilding the highlights",
  overview: "Drawing the picture",
  detail: "Drawing the detail",
  save: "Writing the file",
};

/**
 * @param {Facts} facts
 * @returns {string[]}
 */
function sentencesOf({ whole, clipped, doubts, warnings }) {
  const [red, green, blue] = clipped.map((share) => `${(100 * share).toFixed(2)}%`);
  const found = Math.max(...clipped) > 0 ? `Clipped: red ${red}, green ${green}, blue ${blue}.` : "Nothing is clipped.";
  return [`${whole.width} × ${whole.height} pixels. ${found}`, ...doubts, ...warnings.map((text) => `Note: ${text}.`)];
}

/** One file on the page: its pictures, its controls, and what is being done to it. */
class Card {
  /** @type {HTMLElement} */
  element = document.getElementById("card").content.firstElementChild.cloneNode(true);
  #file;
  #queue;
  #viewer;
  /** @type {number | undefined} that of the pictures */
  #shownStrength;

  /**
   * @param {File} file
   * @param {Queue} queue
   */
  constructor(file, queue) {
    this.#file = file;
    this.#queue = queue;
    this.#viewer = new Viewer(this.element, (part) => this.#drawDetail(part));
    this.#find("h2").textContent = file.name;
    this.#control("strength").oninput = () => this.#setStrength(this.#strength);
    this.#control("strength").onchange = () => this.draw();
    this.#control("dng").onclick = () => this.#save(".dng");
    this.#control("jpg").onclick = () => this.#save(".jpg");
    this.#control("cancel").onclick = () => this.cancel();
    this.#control("retry").onclick = () => this.draw();
    this.#control("remove").onclick = () => this.#remove();
  }

  get isBusy() {
    return this.#queue.files.has(this.#file);
  }

  draw() {
    const strength = this.#strength;
    this.#order({ step: "overview", strength }, (outcome) => {
      const isFirstSight = this.#shownStrength === undefined && !this.element.previousElementSibling;
      this.#shownStrength = strength;
      this.#find(".result").hidden = false;
      this.#viewer.showOverview(outcome);
      if (isFirstSight && scrollY === 0) this.element.scrollIntoView({ block: "nearest" });
    });
  }

  cancel() {
    this.#queue.cancel(this.#file);
    this.#setStrength(this.#shownStrength ?? this.#strength);
    this.#showState("cancelled", "Cancelled.");
  }

  /** @param {string} selector */
  #find(selector) {
    return this.element.querySelector(selector);
  }

  /** @param {string} name */
  #control(name) {
    return this.#find(`[name=${name}]`);
  }

  /** @returns {number} */
  get #strength() {
    return this.#control("strength").valueAsNumber;
  }

  /** @param {number} strength */
  #setStrength(strength) {
    this.#control("strength").value = strength;
    this.#find("output").value = strength.toFixed(1);
  }

  /**
   * @param {Order} order
   * @param {(outcome: Outcome) => void} use
   */
  #order(order, use) {
    const listener = (/** @type {Reply} */ { progress, outcome, error }) => {
      if (progress) return this.#showState("busy", `${stepNames[progress.step]}…`, progress.share);
      if (!outcome) {
        this.#queue.cancel(this.#file);
        return this.#showState("failed", `${this.#file.name}: ${error}`);
      }
      use(outcome);
      const items = sentencesOf(outcome.facts).map((textContent) =>
        Object.assign(document.createElement("li"), { textContent }),
      );
      this.#find(".facts").replaceChildren(...items);
      if (!this.isBusy) this.#showState("ready", "");
    };
    if (!this.isBusy) this.#showState("busy", "Waiting…");
    this.#queue.add({ file: this.#file, order, isUrgent: this.#shownStrength !== undefined, listener });
  }

  /**
   * @param {"busy" | "ready" | "cancelled" | "failed"} state
   * @param {string} text
   * @param {number} share of the work that is done
   */
  #showState(state, text, share = 0) {
    const focused = document.activeElement;
    this.element.dataset.state = state;
    Object.assign(this.#find("[role=status]"), { textContent: text, className: state === "failed" ? "failure" : "" });
    Object.assign(this.#find("progress"), { value: share, hidden: state !== "busy" });
    this.#control("cancel").hidden = state !== "busy";
    this.#control("retry").hidden = state !== "cancelled" || this.#shownStrength !== undefined;
    if (this.element.contains(focused) && focused.hidden) this.#find("h2").focus({ preventScroll: true });
  }

  /** @param {Area} part */
  #drawDetail(part) {
    const strength = this.#strength;
    this.#order({ step: "detail", strength, part }, (outcome) => {
      if (strength === this.#shownStrength) this.#viewer.showDetail(part, outcome);
    });
  }

  /** @param {".dng" | ".jpg"} suffix */
  #save(suffix) {
    this.#order({ step: "save", strength: this.#strength, suffix }, ({ files }) => {
      const name = `${this.#file.name.replace(/(?<=.)\.[^.]*$/, "")}_unclip${suffix}`;
      const link = (/** @type {string} */ ending, /** @type {string} */ textContent) => {
        const href = URL.createObjectURL(files[`saved${suffix}${ending}`]);
        return Object.assign(document.createElement("a"), { href, download: name + ending, textContent });
      };
      this.#releaseSaved();
      const saved = this.#find(".saved");
      saved.replaceChildren("Saved ", link("", name), ".");
      if (suffix === ".dng") {
        saved.append(" Two editors open it too dark, unless you save their sidecar beside it: ");
        saved.append(link(".xmp", "for darktable"), " or ", link(".pp3", "for RawTherapee"), ".");
      }
      saved.hidden = false;
      saved.querySelector("a").click();
    });
  }

  #releaseSaved() {
    for (const link of this.element.querySelectorAll("a")) URL.revokeObjectURL(link.href);
  }

  #remove() {
    const neighbour = this.element.nextElementSibling ?? this.element.previousElementSibling;
    (neighbour?.querySelector("h2") ?? document.getElementById("choose")).focus({ preventScroll: true });
    this.#queue.cancel(this.#file);
    this.#viewer.close();
    this.#releaseSaved();
    this.element.remove();
  }
}
