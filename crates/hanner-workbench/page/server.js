// Calls to the server, with progress and a Stop button for those that take long.

import { button, make } from "./dom.js";

/** @typedef {{message: string, extent?: [[number, number], [number, number]] | null}} Failure */

const POLL_MS = 400;

/**
 * @param {string} call
 * @param {object} body A file goes as it is, and anything else as JSON.
 * @param {RequestInit} more
 */
async function post(call, body, more = {}) {
  const json = { body: JSON.stringify(body), headers: { "content-type": "application/json" } };
  const response = await fetch(call, {
    method: "POST",
    ...(body instanceof Blob ? { body } : json),
    ...more,
  });
  if (response.status === 413) throw new RangeError("too large: a cell or a file may have at most 1 MiB");
  if (!response.ok) throw new RangeError(await response.text());
  return response.json();
}

/** One computation at a time: a new one ends the one before. */
export class Task {
  #abort = new AbortController();

  /** @param {HTMLElement} status Where progress shows. */
  constructor(status) {
    this.status = status;
  }

  cancel() {
    this.#abort.abort();
    this.status.replaceChildren();
  }

  /**
   * @template Answer
   * @param {string} call
   * @param {object} body
   * @returns {Promise<Partial<Answer> & {error?: Failure} | null>} Null if it was ended by `cancel` or a later call.
   */
  async run(call, body) {
    this.cancel();
    const { signal } = (this.#abort = new AbortController());
    const [job, started, words] = [crypto.randomUUID(), Date.now(), make("span")];
    const poll = setInterval(async () => {
      if (!words.isConnected && !signal.aborted)
        this.status.replaceChildren(
          button("Stop", () => post("stop", { job })),
          words,
        );
      const {
        done = 0,
        total = 0,
        nodes = 0,
        line,
      } = (await post("progress", { job }).catch(() => null)) ?? {};
      const count = total
        ? `, ${done.toLocaleString()} of ${total.toLocaleString()} cases`
        : nodes
          ? `, ${line ? `${line}; ` : ""}${nodes.toLocaleString()} positions`
          : "";
      words.textContent = `Working: ${Math.round((Date.now() - started) / 1000)} s${count}`;
    }, POLL_MS);
    try {
      return await (body instanceof File
        ? post(call, body, { signal, headers: { job, "file-name": encodeURIComponent(body.name) } })
        : post(call, { ...body, job }, { signal }));
    } catch (error) {
      const message =
        error instanceof RangeError
          ? error.message
          : "the workbench does not answer: is `hanner serve` still running?";
      return signal.aborted
        ? null
        : /** @type {Partial<Answer> & {error: Failure}} */ ({ error: { message } });
    } finally {
      clearInterval(poll);
      if (!signal.aborted) this.status.replaceChildren();
    }
  }
}

/** The name under which the server keeps this page's variables. */
export const sheet = { name: crypto.randomUUID() };

/** @type {{builtins: any[], games: import("./cells.js").Game[], studies: [string, string][]}} */
export const catalogue = await fetch("catalogue").then((file) => file.json());
