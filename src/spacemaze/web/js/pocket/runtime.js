// Downloads Python, and says how far that has got. A download that breaks waits to be tried again.

/** @import { Runtime } from "./python.js" */

import { redraw } from "../lib/dom.js";
import { fileUrl, readJson } from "../lib/files.js";
import { cameFromCache } from "./offline.js";

/** @typedef {{name: string, url: string, bytes: number}} Part */

/** A connection that brings nothing for so long counts as broken. */
const STALLED_MS = 30_000;

export const progress = { share: 0 };

/** Those that have arrived whole are not fetched again. @type {Record<string, Blob>} */
const files = {};

/** @type {Runtime | undefined} */
let downloaded;

/** @returns {Promise<Runtime>} */
export async function downloadRuntime() {
  if (downloaded) return downloaded;
  const { folder, parts } = /** @type {{folder: string, parts: Part[]}} */ (await readJson("runtime.json"));
  const total = parts.reduce((sum, { bytes }) => sum + bytes, 0);
  const urls = Object.fromEntries(parts.map(({ name, url }) => [name, fileUrl(url)]));
  await Promise.all(parts.map(({ name, bytes }) => takeFromCache(name, urls[name], bytes)));
  let done = 0;
  for (const { name, bytes } of parts) {
    files[name] ??= await download(urls[name], bytes, (got) => report((done + got) / total));
    done += bytes;
    report(done / total);
  }
  // The service worker has the same name for it. The page's files are in a folder named for their build.
  const cache = `spacemaze ${new URL(".", location.href)} ${fileUrl("").split("/").at(-2)}`;
  downloaded = { folder: fileUrl(folder), files, urls, cache, served: cameFromCache };
  return downloaded;
}

/** This copies nothing, unlike a request to the service worker. @param {string} name @param {string} url @param {number} bytes */
async function takeFromCache(name, url, bytes) {
  const kept = await globalThis.caches
    ?.match(url)
    .then((response) => response?.blob())
    .catch(() => undefined);
  if (kept?.size === bytes) files[name] ??= kept;
}

let reportedAt = 0;

/** @param {number} share */
function report(share) {
  progress.share = share;
  if (performance.now() - reportedAt < 250) return;
  reportedAt = performance.now();
  redraw();
}

/** @param {string} url @param {number} bytes @param {(got: number) => void} onProgress */
async function download(url, bytes, onProgress) {
  const stop = new AbortController();
  const watch = () => setTimeout(() => stop.abort(), STALLED_MS);
  let timer = watch();
  try {
    const response = await fetch(url, { signal: stop.signal });
    if (!response.ok || !response.body) throw new Error(`${url} answered ${response.status}.`);
    const reader = response.body.getReader();
    const chunks = [];
    let got = 0;
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      chunks.push(next.value);
      got += next.value.length;
      onProgress(got);
      clearTimeout(timer);
      timer = watch();
    }
    if (got !== bytes) throw new Error(`${url} has ${got} bytes, and not ${bytes}.`);
    return new Blob(chunks);
  } finally {
    clearTimeout(timer);
  }
}
