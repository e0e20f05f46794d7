// Requests. Every address is relative to the page, so it works under any prefix.

/** @import { Home } from "../types.js" */

export const BUILD = document.querySelector('meta[name="build"]')?.getAttribute("content");

export class Refusal extends Error {
  /** @param {number} status @param {{detail?: string, code?: string, params?: Record<string, any>}} body */
  constructor(status, body) {
    super(body.detail);
    this.status = status;
    this.detail = body.detail;
    this.code = body.code ?? "unreachable";
    this.params = body.params ?? {};
  }
}

/**
 * A GET, or with a body a POST. A file is sent as it is, and anything else as JSON.
 * @param {string} path @param {{key?: string | null, body?: unknown, method?: string}} [options] @returns {Promise<any>}
 */
export async function ask(path, { key, body, method } = {}) {
  /** @type {Record<string, string>} */
  const headers = key ? { Authorization: `Bearer ${key}` } : {};
  if (body !== undefined)
    headers["Content-Type"] = body instanceof Blob ? "application/octet-stream" : "application/json";
  const response = await fetch(path, {
    method: method ?? (body === undefined ? "GET" : "POST"),
    headers,
    body: body instanceof Blob || body === undefined ? body : JSON.stringify(body),
    signal: AbortSignal.timeout(30_000),
  }).catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (!response?.ok || answer === null) throw new Refusal(response?.status ?? 0, answer ?? {});
  return answer;
}

/** The address of one of the page's own files. @param {string} name */
export const file = (name) => new URL(`../../${name}`, import.meta.url).href;

/** What the server said of itself when home was last read. It is read before any screen is drawn. */
export const server = /** @type {Home} */ ({});

export async function readHome() {
  Object.assign(server, await ask("ui/home"));
  reloadIfOld(server.build);
}

/** After an upgrade of the server, this page's scripts are out of date. @param {string} build */
export function reloadIfOld(build) {
  if (build === BUILD) return;
  // Processes of two releases may answer in turn during an upgrade, so wait rather than reload in a tight loop.
  setTimeout(() => location.reload(), Math.max(0, 3000 - performance.now()));
}
