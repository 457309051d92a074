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
 * @template {keyof Calls} N
 * @param {N} name
 * @param {Calls[N]["asked"]} asked
 * @param {AbortSignal} [signal]
 * @returns {Promise<Calls[N]["answer"]>}
 */
export async function call(name, asked, signal) {
  const response = await fetch(`/api/${name}`, {
    method: "POST",
    headers: { Authorization: `Bearer ${KEY}` },
    body: asked instanceof Blob ? asked : JSON.stringify(asked),
    signal,
  }).catch((error) => {
    throw signal?.aborted ? error : new Refusal("the server does not answer. Is it still running?", 503);
  });
  if (response.ok) return response.json();
  const answer = await response.json().catch(() => ({ error: response.statusText }));
  throw new Refusal(answer.error, response.status);
}

/**
 * Ask for slow work, and go on asking until it is done. The server drops work that nobody asks for.
 * @template {SlowCall} N
 * @param {N} name
 * @param {Calls[N]["asked"]} asked
 * @param {(progress: Progress) => void} showProgress
 * @param {AbortSignal} signal
 * @returns {Promise<NonNullable<Calls[N]["answer"]["result"]>>}
 */
export async function work(name, asked, showProgress, signal) {
  for (;;) {
    const { progress, result } = await call(name, asked, signal);
    signal.throwIfAborted();
    if (result) return result;
    if (progress) showProgress(progress);
  }
}

/** @param {string} table */
export async function download(table) {
  const href = URL.createObjectURL(new Blob([await call("file", { table })], { type: "application/json" }));
  h("a", { href, download: "game.json" }).click();
  URL.revokeObjectURL(href);
}

/**
 * Make a table, and go to it.
 * @param {NewTable} form
 */
export async function openTable(form, isGuided = false) {
  const { table } = await call("create", form);
  sessionStorage.setItem("fresh", table);
  location.hash = `#/table/${table}${isGuided ? "/guide" : ""}`;
}

/**
 * The calls of a form that makes a table.
 * @param {() => NewTable} fields
 */
export function tableCalls(fields) {
  return { send: () => openTable(fields()), check: () => call("check", fields()) };
}
