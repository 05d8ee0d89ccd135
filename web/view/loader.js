import { button, el } from "../lib/dom.js";
import * as format from "../lib/format.js";
import { Locked } from "./api.js";

/** Fills one part of the page from the server. A new load aborts the previous one, so a late response is dropped. */
export class Loader {
  #root;
  #onLocked;
  #current = new AbortController();

  /** @param {HTMLElement} root @param {(reason: string) => void} onLocked */
  constructor(root, onLocked) {
    this.#root = root;
    this.#onLocked = onLocked;
  }

  /** @param {(signal: AbortSignal) => Promise<void>} fill */
  async load(fill) {
    this.stop();
    this.#current = new AbortController();
    const { signal } = this.#current;
    if (!this.#root.hasChildNodes()) this.#root.append(el("p", { class: "note", role: "status" }, "Reading frames…"));
    try {
      await fill(signal);
    } catch (error) {
      if (signal.aborted) return;
      if (error instanceof Locked) return this.#onLocked(error.message);
      this.#root.replaceChildren(
        el("p", { class: "notice", role: "alert" }, format.reason(error)),
        button("Try again", () => this.load(fill)),
      );
    }
    if (!signal.aborted) this.#root.ariaBusy = "false";
  }

  /** Aborts the load, and marks the content as out of date until the next load ends. */
  stop() {
    this.#current.abort();
    this.#root.ariaBusy = "true";
  }
}
