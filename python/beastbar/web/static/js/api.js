// Speaking to the server, with the secret from this page's link.

import { h } from "./dom.js";

const KEY = new URLSearchParams(location.search).get("key") ?? "";

/** The server's answer that something cannot be done. */
export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {number} status
   */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @param {AbortSignal} [signal]
 */
async function send(method, path, body, signal) {
  const response = await fetch(`/api${path}`, {
    method,
    headers: { Authorization: `Bearer ${KEY}` },
    body: body instanceof Blob ? body : JSON.stringify(body),
    signal,
  }).catch((error) => {
    throw signal?.aborted ? error : new Refusal("the server does not answer. Is it still running?", 503);
  });
  if (response.ok) return response;
  const answer = await response.json().catch(() => ({ error: response.statusText }));
  throw new Refusal(answer.error, response.status);
}

/** @param {Parameters<typeof send>} request */
export async function call(...request) {
  return (await send(...request)).json();
}

/**
 * Ask for slow work, and go on asking until it is done.
 * @param {string} path
 * @param {object} body
 * @param {(progress: Progress) => void} showProgress
 * @param {AbortSignal} signal
 */
export async function work(path, body, showProgress, signal) {
  for (;;) {
    const answer = await call("POST", path, body, signal);
    signal.throwIfAborted();
    if ("result" in answer) return answer.result;
    showProgress(answer.progress);
  }
}

/** @param {string} table */
export async function download(table) {
  const href = URL.createObjectURL(await (await send("GET", `/tables/${table}/file`)).blob());
  h("a", { href, download: "game.json" }).click();
  URL.revokeObjectURL(href);
}

/**
 * Make a table, and go to it.
 * @param {object} form
 */
export async function openTable(form) {
  const { id } = await call("POST", "/tables", form);
  sessionStorage.setItem("fresh", id);
  location.hash = `#/table/${id}`;
}
