// Holds one photograph, and carries out the page's orders through binding.cpp. It follows Emscripten's loader, which
// defines loadUnclip.

const input = "/input";
const outputs = "/outputs";

/** Each step's share of the time, roughly. */
const weights = { read: 2, levels: 1, rebuild: 3, overview: 2, detail: 1, save: 4 };

/** @type {{FS: any, ccall: Function} | undefined} */
let unclip;
/** @type {number | undefined} */
let rebuiltStrength;

/**
 * @param {WebAssembly.Module} module
 * @param {File} file
 */
async function start(module, file) {
  const content = await file.arrayBuffer().catch(() => {
    throw new Error("the browser cannot read it: it is a folder, or it has been moved or changed");
  });
  const instantiateWasm = (imports, receive) => receive(new WebAssembly.Instance(module, imports), module);
  unclip = await loadUnclip({ instantiateWasm, printErr() {} });
  unclip.FS.writeFile(input, new Uint8Array(content), { canOwn: true });
  unclip.FS.mkdir(outputs);
  // Emscripten grows a file by an eighth at a time, which copies an output nine times over.
  const memory = unclip.FS.filesystems.MEMFS;
  const grow = memory.expandFileStorage;
  memory.expandFileStorage = (node, size) => size > (node.contents?.length ?? 0) && grow(node, 3 * size);
}

/** @returns {Record<string, Blob>} */
function takeOutputs() {
  const files = {};
  for (const name of unclip.FS.readdir(outputs).filter((entry) => !entry.startsWith("."))) {
    const type = name.endsWith(".jpg") ? "image/jpeg" : "application/octet-stream";
    files[name] = new Blob([unclip.FS.readFile(`${outputs}/${name}`)], { type });
    unclip.FS.unlink(`${outputs}/${name}`);
  }
  return files;
}

/**
 * @param {Order} order
 * @returns {Reply}
 */
function carryOut(order) {
  const steps = [
    ...(rebuiltStrength === undefined ? ["read", "levels"] : []),
    ...(rebuiltStrength === order.strength ? [] : ["rebuild"]),
    order.step,
  ];
  const paths = {
    input,
    before: `${outputs}/before.jpg`,
    after: `${outputs}/after.jpg`,
    output: `${outputs}/saved${order.suffix}`,
  };
  const total = steps.reduce((sum, step) => sum + weights[step], 0);
  let done = 0;
  let answer;
  for (const step of steps) {
    postMessage({ progress: { step, share: done / total } });
    const request = JSON.stringify({ ...order, ...paths, step });
    answer = JSON.parse(unclip.ccall("unclip_web_answer", "string", ["string"], [request]));
    if (answer.error) return answer;
    done += weights[step];
  }
  rebuiltStrength = order.strength;
  return { outcome: { facts: answer, files: takeOutputs() } };
}

/** @param {MessageEvent<{module: WebAssembly.Module, file: File, order: Order}>} message */
onmessage = async ({ data: { module, file, order } }) => {
  try {
    if (!unclip) await start(module, file);
    postMessage(carryOut(order));
  } catch (error) {
    const hasCrashed = error instanceof WebAssembly.RuntimeError || error instanceof WebAssembly.Exception;
    postMessage({ error: hasCrashed ? "the program crashed on it, so the file is probably damaged" : error.message });
  }
};
