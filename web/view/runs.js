/** @import { Lows } from "../sdk/types.js" */
/** @import { Pool, Selection } from "./types.js" */
/** @import { FleetRun } from "../lib/types.js" */
/** @import { Loader } from "./loader.js" */

import { runPagePath } from "../lib/api.js";
import { button, cardHead, el } from "../lib/dom.js";
import { keepingPlace, note } from "../lib/fields.js";
import * as format from "../lib/format.js";
import { ask } from "./api.js";
import { figureTable } from "./figure-table.js";
import { largeRunsNotice } from "./large-runs.js";

const WORST_SHOWN = 10;
const PAGE = 20;

/** @typedef {{low: keyof Lows, onTag: (name: string, value: string) => void, onDeleted: () => void}} Listing */

/** @param {string} title @param {Pool[]} pools @param {Listing} listing @param {Node | string} beside */
export function worstCard(title, pools, listing, beside) {
  const runs = pools.flatMap((pool) => pool.worst).sort((a, b) => (a.stutterFps ?? 0) - (b.stutterFps ?? 0));
  return [
    cardHead(title, beside),
    runs.length ? runTable(runs.slice(0, WORST_SHOWN), listing) : note("No run has a frame."),
  ];
}

/**
 * @param {HTMLElement} root @param {Loader} loader @param {Selection} selection @param {Listing} listing
 * @param {string[]} cursors those that led to this page
 */
export function showRuns(root, loader, selection, listing, cursors = []) {
  loader.load(async (signal) => {
    const after = cursors.at(-1);
    const { runs, next, tooLarge } = await ask(
      "runs",
      { ...selection, limit: `${PAGE}`, ...(after && { after }) },
      signal,
    );
    const newer = button("Newer", () => showRuns(root, loader, selection, listing, cursors.slice(0, -1)));
    const older = button("Older", () => showRuns(root, loader, selection, listing, [...cursors, next ?? ""]));
    newer.disabled = !after;
    older.disabled = !next;
    const pager = el("div", { class: "toolbar" }, note(`Page ${cursors.length + 1}`), newer, older);
    const leftOut = largeRunsNotice(tooLarge, listing.onDeleted);
    keepingPlace(root, () => root.replaceChildren(cardHead("All runs", pager), leftOut, runTable(runs, listing)));
  });
}

/** @param {FleetRun[]} runs @param {Listing} listing */
function runTable(runs, { low, onTag }) {
  const rows = runs.map(({ id, label, startedAt, tags, stats }) => {
    const chips = Object.entries(tags).map(([name, value]) => {
      const chip = button(`${name}=${value}`, () => onTag(name, value), "tag");
      chip.title = `Only runs with ${name}=${value}`;
      return chip;
    });
    const link = el("a", { href: runPagePath(id) }, label || "Unnamed run");
    const time = el("time", { class: "note", datetime: startedAt }, format.dateTime(startedAt));
    return { name: [link, " ", time, el("div", { class: "tags" }, ...chips)], stats };
  });
  return figureTable("Run", rows, low);
}
