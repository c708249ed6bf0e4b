// The ways in which files come onto the page.

/**
 * @param {string} id of an element that holds Base64
 * @returns {Uint8Array}
 */
function embeddedBytes(id) {
  const text = atob(document.getElementById(id).textContent);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; ++i) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/** @param {WebAssembly.Module} module */
function openPage(module) {
  /** @type {Card[]} */
  const cards = [];
  const batch = document.getElementById("batch");
  const queue = new Queue(module, JSON.parse(document.getElementById("worker-source").textContent), () => {
    const left = queue.files.size;
    batch.hidden = left < 2;
    batch.firstElementChild.textContent = `${left} files to go`;
  });
  batch.querySelector("button").onclick = () => {
    // From the last, so that none starts only to be ended.
    for (const card of cards.filter((each) => each.isBusy).reverse()) card.cancel();
  };

  // A browser optimises code only after it has run. So the sample is rebuilt unseen while the user chooses a file.
  const sampleBytes = embeddedBytes("sample-bytes");
  const rehearsal = new File([sampleBytes], "");
  for (const order of [{ step: "overview" }, { step: "save", suffix: ".dng" }])
    queue.add({ file: rehearsal, order: { ...order, strength: 1 }, isUrgent: false, listener() {} });

  const add = (/** @type {File[]} */ files) => {
    queue.cancel(rehearsal);
    const added = files.map((file) => new Card(file, queue));
    cards.push(...added);
    document.querySelector("main").prepend(...added.map((card) => card.element));
    for (const card of added) card.draw();
  };
  const chooser = document.getElementById("files");
  chooser.onchange = () => {
    add([...chooser.files]);
    chooser.value = "";
  };
  document.getElementById("choose").onclick = () => chooser.click();
  document.getElementById("sample").onclick = () => add([new File([sampleBytes], "lake_at_sunset.dng")]);

  document.ondragover = (event) => {
    event.preventDefault();
    document.body.classList.add("dragging");
  };
  document.ondragleave = () => document.body.classList.remove("dragging");
  document.ondrop = (event) => {
    event.preventDefault();
    document.body.classList.remove("dragging");
    add([...event.dataTransfer.files]);
    scrollTo(0, 0);
  };
}

async function main() {
  try {
    openPage(await WebAssembly.compile(embeddedBytes("module-bytes")));
    document.body.dataset.state = "open";
  } catch (error) {
    const textContent = `This page needs a current browser, which runs WebAssembly with SIMD (${error.message}).`;
    const notice = Object.assign(document.createElement("p"), { textContent, className: "failure" });
    document.getElementById("drop").replaceChildren(notice);
  }
}

main();
