// Starts Python inside a worker, from the files that the page has downloaded.

/** @typedef {object} Runtime
 * @property {string} folder holds Pyodide's scripts
 * @property {Record<string, Blob>} files
 * @property {Record<string, string>} urls where each file came from
 * @property {string} cache the name of this build's
 * @property {boolean} served whether a service worker answers from that cache */

const { fetch } = globalThis;
const IN_MEMORY_MS = 3000;
const WASM = "application/wasm";

/** Chromium keeps the machine code of WebAssembly for the next visit, but only if it was fetched. @param {string} url */
const servedWasm = (url) =>
  fetch(url).then(
    (response) => response.headers.get("content-type") === WASM && response,
    () => null,
  );

/** Decompressing is slow, so it is done once for each build, where the browser has a cache to keep the result in.
 * @param {Runtime} runtime @param {string} name @returns {Promise<Response>} */
async function contentOf({ folder, files, urls, cache, served }, name) {
  if (files[name]) return new Response(files[name]);
  const url = urls[`${name}.xz`].replace(/\.xz$/, "");
  const isWasm = name.endsWith(".wasm");
  const store = await globalThis.caches?.open(cache).catch(() => undefined);
  const kept = () => store?.match(url).catch(() => undefined);
  const before = await kept();
  if (before) return (isWasm && served && (await servedWasm(url))) || before;
  const { XzReadableStream } = await import(`${folder}xz.mjs`);
  const content = await new Response(new XzReadableStream(files[`${name}.xz`].stream())).blob();
  const response = () => new Response(content, { headers: isWasm ? { "content-type": WASM } : {} });
  await store?.put(url, response()).catch(console.warn);
  return (await kept()) ?? response();
}

/** @typedef {{metadata: {files: {filename: string, start: number, end: number}[]}, blob: Blob}} Package */

/** @param {Runtime} runtime @param {string} name @returns {Promise<Package>} */
const packageOf = async (runtime, name) => ({
  metadata: await (await contentOf(runtime, `${name}.json`)).json(),
  blob: await (await contentOf(runtime, `${name}.data`)).blob(),
});

/** A start imports hundreds of files, and each read of a blob would wait for the browser. @param {any} FS @param {Package[]} packages */
async function mountInMemory(FS, packages) {
  FS.mkdir("/packages");
  FS.mount(FS.filesystems.MEMFS, {}, "/packages");
  for (const { metadata, blob } of packages) {
    const bytes = new Uint8Array(await blob.arrayBuffer());
    for (const { filename, start, end } of metadata.files) {
      FS.mkdirTree(`/packages${filename.replace(/[^/]*$/, "")}`);
      FS.writeFile(`/packages${filename}`, bytes.subarray(start, end), { canOwn: true });
    }
  }
}

/** From now on Python reads each file where it lies, so that it costs no memory.
 * @param {any} FS @param {Package[]} packages @param {Blob} stdlib */
function mountInPlace(FS, packages, stdlib) {
  const name = FS.readdir("/lib").find((/** @type {string} */ each) => each.endsWith(".zip"));
  FS.unmount("/packages");
  FS.mount(FS.filesystems.WORKERFS, { packages, blobs: [{ name, data: stdlib }] }, "/packages");
  FS.unlink(`/lib/${name}`);
  FS.symlink(`/packages/${name}`, `/lib/${name}`);
}

/** @param {Runtime} runtime @param {string} module the one to import @returns {Promise<{imported: any, FS: any}>} */
export async function startPython(runtime, module) {
  const { folder } = runtime;
  // Pyodide would download its files again, and wait for ever if its WebAssembly did not start.
  const failLoudly = (/** @type {unknown} */ error) => {
    reportError(error);
    throw error;
  };
  const { instantiateStreaming } = WebAssembly;
  globalThis.fetch = (url) => contentOf(runtime, String(url).slice(folder.length)).catch(failLoudly);
  WebAssembly.instantiateStreaming = (...given) => instantiateStreaming(...given).catch(failLoudly);
  const env = { PYTHONPATH: "/packages", PYDANTIC_DISABLE_PLUGINS: "1" };
  const [pyodide, ...packages] = await Promise.all([
    import(`${folder}pyodide.mjs`).then((it) => it.loadPyodide({ indexURL: folder, env, stderr: console.error })),
    packageOf(runtime, "libraries"),
    packageOf(runtime, "game"),
  ]);
  // Or the page would wait for ever for what Python was doing. This way the worker is started again.
  pyodide._api.on_fatal = reportError;
  const { FS } = pyodide;
  const stdlib = await (await contentOf(runtime, "python_stdlib.zip")).blob();
  await mountInMemory(FS, packages);
  pyodide.runPython("import importlib; importlib.invalidate_caches()");
  // For the decoders that read users' files. On deep nesting the one in C overflows the browser's stack, which is fatal.
  pyodide.runPython("import json.scanner; json.scanner.make_scanner = json.scanner.py_make_scanner");
  const imported = pyodide.pyimport(module);
  // Once the page has had its first answers.
  setTimeout(mountInPlace, IN_MEMORY_MS, FS, packages, stdlib);
  return { imported, FS };
}

/** Holds a lock until this worker ends, which is how the page learns that it has. Over plain http there are no locks.
 * @param {string} name @returns {Promise<boolean>} */
export const holdForLife = (name) =>
  new Promise((held, refused) => {
    navigator.locks.request(name, () => new Promise(() => held(true))).catch(refused);
  }).catch(() => false);
