/** @import { LibraryRun } from "../lib/types.js" */
import { runPagePath } from "../lib/api.js";
import { button, byId, el } from "../lib/dom.js";
import { keepingPlace, note } from "../lib/fields.js";
import * as format from "../lib/format.js";
import { projectPath } from "../lib/library.js";
import { query, request } from "../lib/request.js";
import { columnTable } from "../lib/table.js";
import { filterBy } from "./search.js";
import { showTicked } from "./ticked.js";

const PAGE = 50;
const LARGEST_PAGE = 500;
/** As many as the server relabels at once. */
const MOST_TICKED = 5000;
const FIRST_LABELS = ["game", "resolution", "gpu"];
/** Most logs have these, and they would crowd the rest out. A search still finds them. */
const QUIET_LABELS = ["application", "tool", "tool-settings", "os", "ram", "fullscreen", "comment"];
const SVG = "http://www.w3.org/2000/svg";

/** @param {string} project @param {boolean} canEdit @param {() => void} onChanged the runs or the search have changed */
export function createRunList(project, canEdit, onChanged) {
  const root = byId("runs");
  /** @type {Map<string, LibraryRun>} */
  const ticked = new Map();
  /** @type {Record<string, string>} */
  let search = {};
  /** @type {{runs: LibraryRun[], next: string | null}} */
  let shown = { runs: [], next: null };
  let asked = 0;

  /** @param {string | null} after @param {number} limit @returns {Promise<typeof shown>} */
  const fetchPage = (after, limit) => request(`${projectPath(project)}/runs?${query({ ...search, after, limit })}`);

  /** A late answer is dropped. @param {LibraryRun[]} kept @param {string | null} after @param {number} limit */
  async function extend(kept, after, limit) {
    const mine = ++asked;
    const { runs, next } = await fetchPage(after, limit);
    const now = { runs: [...kept, ...runs], next };
    if (mine !== asked || (root.hasChildNodes() && JSON.stringify(now) === JSON.stringify(shown))) return;
    shown = now;
    draw();
  }

  async function tickAll() {
    for (let page = shown; ; page = await fetchPage(page.next, LARGEST_PAGE)) {
      for (const run of page.runs) if (ticked.size < MOST_TICKED) ticked.set(run.id, run);
      if (!page.next || ticked.size >= MOST_TICKED) return draw();
    }
  }

  function showActions() {
    if (!canEdit) return;
    const clear = () => {
      ticked.clear();
      draw();
    };
    showTicked(project, [...ticked.values()], { tickAll: shown.runs.length ? tickAll : null, clear, onChanged });
  }

  /** @param {LibraryRun} run */
  function nameOf(run) {
    const { id, label, labels, stats, finding } = run;
    const name = label || "Unnamed run";
    const tick = el("input", { type: "checkbox", name: id, "aria-label": `Tick ${name}` });
    tick.checked = ticked.has(id);
    tick.addEventListener("change", () => {
      if (tick.checked) ticked.set(id, run);
      else ticked.delete(id);
      showActions();
    });
    const chips = [...new Set([...FIRST_LABELS, ...Object.keys(labels)])]
      .filter((key) => key in labels && !QUIET_LABELS.includes(key))
      .map((key) => {
        const only = () => {
          filterBy(key, labels[key]);
          onChanged();
        };
        const chip = button(FIRST_LABELS.includes(key) ? labels[key] : `${key}=${labels[key]}`, only, "label");
        chip.title = `Only runs with ${key}=${labels[key]}`;
        return chip;
      });
    const remarks = [labels.comment && `“${labels.comment}”`, stats?.gaps && `${format.gaps(stats.gaps)}.`, finding];
    return el(
      "div",
      { class: "run" },
      canEdit ? tick : "",
      el(
        "div",
        {},
        el("a", { href: runPagePath(id) }, name),
        " ",
        el(
          "time",
          { class: "note", datetime: run.capturedAt },
          run.streaming ? "live" : format.dateTime(run.capturedAt),
        ),
        el("div", { class: "labels" }, ...chips),
        note(remarks.filter(Boolean).join(" ")),
      ),
    );
  }

  function draw() {
    /** @type {import("../lib/table.js").Column<LibraryRun>[]} */
    const columns = [
      ["Run", "", nameOf],
      ["Frame times", "small-plot", ({ worstMs }) => (worstMs?.length ? smallPlot(worstMs) : "")],
      ["Average FPS", "numeric", ({ stats }) => format.decimal(stats?.averageFps)],
      ["1% low (percentile)", "numeric", ({ stats }) => format.decimal(stats?.low1Fps?.percentile)],
      ["1% low (mean of slowest)", "numeric", ({ stats }) => format.decimal(stats?.low1Fps?.meanOfSlowest)],
    ];
    const more = button("Show more", () => extend(shown.runs, shown.next, PAGE).catch(onChanged));
    keepingPlace(root, () =>
      root.replaceChildren(
        shown.runs.length ? columnTable(columns, shown.runs) : el("p", { class: "placeholder" }, ...emptyText(search)),
        shown.next ? more : "",
      ),
    );
    showActions();
  }

  return {
    /** @param {Record<string, string>} wanted */
    load(wanted) {
      if (!shown.runs.length) root.replaceChildren();
      search = wanted;
      return extend([], null, PAGE);
    },
    /** Only while the first page alone is shown, so that nothing moves under someone who reads on. */
    refresh: async () => shown.runs.length <= PAGE && extend([], null, PAGE),
  };
}

/** @param {Record<string, string>} search */
const emptyText = (search) =>
  Object.keys(search).length
    ? ["No run matches."]
    : [
        "No runs yet. To add each new capture by itself, run ",
        el("code", {}, `frametail import FOLDER --server ${location.origin} --follow`),
      ];

/** The longest frame of each stretch, from zero. A steady run stays low, so that a spike stands out. @param {number[]} worstMs */
function smallPlot(worstMs) {
  const usual = [...worstMs].sort((a, b) => a - b)[worstMs.length >> 1];
  const longest = Math.max(...worstMs);
  const top = Math.max(longest, 3 * usual, 1);
  const plot = document.createElementNS(SVG, "svg");
  plot.setAttribute("viewBox", `0 0 ${worstMs.length} 1`);
  plot.setAttribute("preserveAspectRatio", "none");
  plot.setAttribute("role", "img");
  plot.ariaLabel = `The longest frame took ${format.decimal(longest)} ms`;
  for (const isSpike of [false, true]) {
    const bars = document.createElementNS(SVG, "path");
    bars.setAttribute("class", isSpike ? "spike" : "usual");
    bars.setAttribute(
      "d",
      worstMs.map((ms, i) => (ms > 2 * usual === isSpike ? `M${i} 1v${-ms / top}h1V1z` : "")).join(""),
    );
    plot.append(bars);
  }
  return plot;
}
