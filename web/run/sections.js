/** @import { Section } from "../lib/types.js" */
/** @import { Column } from "../lib/table.js" */

import { cardHead, el } from "../lib/dom.js";
import * as format from "../lib/format.js";
import { fetchSections } from "../lib/stored-run.js";
import { columnTable } from "../lib/table.js";

const MOST_MARKS = 500;
const REFRESH_MS = 3000;
const TITLE = "Marked sections";

/** @param {Section} section */
function sectionHeading({ name, stats }) {
  const gaps = stats.gaps ? [el("small", { class: "warning" }, `Left out: ${format.gaps(stats.gaps)}`)] : [];
  return el("span", {}, name ?? el("span", { class: "note" }, "Before the first mark"), ...gaps);
}

/** @type {Column<Section>[]} */
const SECTION_COLUMNS = [
  ["Section", "", sectionHeading],
  ["From", "numeric wide-only", ({ startSeconds }) => format.clock(startSeconds)],
  ["Frames", "numeric wide-only", ({ stats }) => format.count(stats.frames)],
  ["Average", "numeric", ({ stats }) => format.decimal(stats.averageFps)],
  ["1% low (percentile)", "numeric", ({ stats }) => format.decimal(stats.low1Fps?.percentile)],
  [
    "1% low (mean of slowest)",
    "numeric",
    ({ stats }) => el("span", { class: "tail" }, format.decimal(stats.low1Fps?.meanOfSlowest)),
  ],
  ["Worst", "numeric wide-only", ({ stats }) => format.decimal(stats.worstMs)],
  ["Hitches", "numeric wide-only", ({ stats }) => format.count(stats.hitches)],
];

/**
 * The figures of each marked section. The card stays hidden if there is none.
 *
 * @param {HTMLElement} root @param {string} id
 * @returns {(now: boolean) => void} asks for a refresh, at once or within a few seconds
 */
export function createSections(root, id) {
  let timer = 0;
  let wanted = 0;
  let hasAsked = false;

  /** @param {{sections: Section[]}} answer */
  function show({ sections }) {
    const needed = sections.find(({ stats }) => stats.needs.low1Fps)?.stats.needs.low1Fps;
    const units = "Average and lows in FPS, worst frame in ms.";
    const note = needed ? `${units} A 1% low needs ${format.frames(needed)}.` : units;
    root.hidden = !sections.length;
    root.replaceChildren(
      cardHead(TITLE),
      columnTable(SECTION_COLUMNS, sections, { "aria-label": TITLE }),
      el(
        "p",
        { class: "note" },
        note,
        sections.length >= MOST_MARKS
          ? ` A run keeps ${MOST_MARKS} marks, so the last section holds all that followed.`
          : "",
      ),
    );
  }

  async function load() {
    clearTimeout(timer);
    timer = 0;
    hasAsked = true;
    // One request at a time, or those to a slow server would pile up.
    if (++wanted > 1) return;
    try {
      const answer = await fetchSections(id);
      if (answer) show(answer);
    } catch {
      timer ||= setTimeout(load, REFRESH_MS);
    }
    const isOutdated = wanted > 1;
    wanted = 0;
    if (isOutdated) load();
  }

  return (now) => {
    if (now || !hasAsked) load();
    else timer ||= setTimeout(load, REFRESH_MS);
  };
}
