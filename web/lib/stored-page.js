import { byId, cardHead, el, setText } from "./dom.js";
import { note } from "./fields.js";
import * as format from "./format.js";
import { hasStatus, isTemporary } from "./request.js";
import { MISSING } from "./session.js";

const RETRY_MS = 3000;

/** @param {string} title @param {string} state */
export function showHeading(title, state) {
  document.title = `${title} · Frametail`;
  setText(byId("title"), title);
  setText(byId("state"), state);
}

/**
 * Fetches the study or suite that a page's address names, and keeps trying while the server is away.
 *
 * @template Found
 * @param {string} noun
 * @param {() => Promise<Found>} fetchIt
 * @param {{forget(): void, showGone(title: string, text: string): void}} page
 * @returns {Promise<Found | undefined>}
 */
export async function fetchForPage(noun, fetchIt, { forget, showGone }) {
  for (;;) {
    try {
      return await fetchIt();
    } catch (error) {
      if (hasStatus(error, 404)) {
        forget();
        return void showGone(`No such ${noun}`, MISSING);
      }
      if (!isTemporary(error)) return void showGone(`This ${noun} cannot be shown`, format.reason(error));
      showHeading(format.capitalized(noun), `${format.reason(error)} Trying again…`);
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

/**
 * Lists this browser's studies or suites, the latest first.
 *
 * @param {"studies" | "suites"} kind the id of the card, and the start of their paths
 * @param {{id: string, title: string, changedAt: string}[]} records
 */
export function showOwn(kind, records) {
  const rows = records
    .sort((a, b) => b.changedAt.localeCompare(a.changedAt))
    .map(({ id, title, changedAt }) =>
      el(
        "li",
        {},
        el("a", { href: `/${kind}/${encodeURIComponent(id)}` }, title || "Untitled"),
        note(format.dateTime(changedAt)),
      ),
    );
  byId(kind).hidden = !rows.length;
  byId(kind).replaceChildren(cardHead(`This browser's ${kind}`), el("ul", { class: "rows" }, ...rows));
}
