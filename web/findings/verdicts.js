/** @import { Comparison, Difference, Findings, Method } from "../lib/types.js" */
import { el } from "../lib/dom.js";
import { fold, note } from "../lib/fields.js";
import * as format from "../lib/format.js";
import { changesOf } from "./diagnosis-changes.js";
import { table } from "./tables.js";
import {
  change,
  counted,
  explain,
  FIGURES,
  figureOf,
  intervalText,
  nameOf,
  runInGroup,
  unitOf,
  verdictOf,
} from "./wording.js";

const HEADLINE = ["low1Fps", "averageFps"];

/** @param {Comparison} compared @param {Method} method */
export function comparison({ baseline, candidate, figures, stutter, changes }, { tolerancePercent }) {
  const ends = HEADLINE.flatMap((key) => figures[key].interval ?? []).map(Math.abs);
  const reach = 1.15 * Math.max(tolerancePercent, 1, ...ends);
  const headline = HEADLINE.map((key) => {
    const difference = figures[key];
    const values = `${format.decimal(difference.baseline)} → ${format.decimal(difference.candidate)} FPS`;
    return el(
      "div",
      { class: `finding ${difference.verdict}`, "data-figure": key },
      el("h3", {}, nameOf(key), el("span", { class: "note" }, values)),
      el("p", { class: "outcome" }, verdictOf(difference), " ", el("span", {}, change(difference.changePercent))),
      intervalBar(difference, tolerancePercent, reach),
      note(explain(difference, tolerancePercent)),
    );
  });
  const rows = [...FIGURES].map(([key, name]) => {
    const difference = figures[key];
    return [
      `${name}, ${unitOf(key)}`,
      el("span", { class: `word ${difference.verdict}` }, verdictOf(difference)),
      change(difference.changePercent),
      intervalText(difference),
      `${format.decimal(difference.baseline)} → ${format.decimal(difference.candidate)}`,
    ];
  });
  return el(
    "div",
    { class: "comparison" },
    el("h2", {}, candidate, el("span", {}, " against "), baseline),
    el("div", { class: "findings" }, ...headline),
    hiddenStutter(figures.low1Fps, stutter),
    changes ? changesOf(changes) : "",
    fold(
      "Every figure, and how it is judged",
      table(["Figure", "Verdict", "Change", "95% interval", "Pooled"], rows),
      note(
        "Each trimmed run counts once, in Welch's test on the logarithms of its figures. The change is between the " +
          "runs' geometric means, so it can differ from that between the pooled frames. Spikes can number zero, so " +
          "their change is in spikes a minute.",
      ),
    ),
  );
}

/** The same words as in the reports. @param {Difference} shown @param {Difference | undefined} stutter */
function hiddenStutter(shown, stutter) {
  if (stutter?.verdict !== "worse" || shown.verdict === "worse") return "";
  return el(
    "p",
    { class: "notice hidden-stutter" },
    el("strong", {}, "Stutter is worse"),
    ", though this 1% low does not show it: the average FPS of the slowest 1% of frames changes by " +
      `${change(stutter.changePercent)} (${intervalText(stutter)}).`,
  );
}

/** The interval on a line from −reach to +reach. @param {Difference} difference @param {number} tolerance @param {number} reach */
function intervalBar({ interval, changePercent }, tolerance, reach) {
  if (!interval || changePercent === null) return "";
  /** @param {string} name @param {number} from @param {number} to */
  const mark = (name, from, to) => {
    const element = el("span", { class: name });
    element.style.left = `${50 + (50 * from) / reach}%`;
    element.style.width = `${(50 * (to - from)) / reach}%`;
    return element;
  };
  const band = mark("band", -tolerance, tolerance);
  band.append(el("small", {}, `±${tolerance}%`));
  return el(
    "div",
    { class: "interval", "aria-hidden": "true" },
    band,
    mark("zero", 0, 0),
    mark("range", ...interval),
    mark("point", changePercent, changePercent),
  );
}

/** @param {Findings} findings */
export function loneGroup({ groups: [group], method }) {
  const figures = HEADLINE.map((key) =>
    el(
      "div",
      { class: "finding", "data-figure": key },
      el("h3", {}, nameOf(key)),
      el("p", { class: "outcome" }, `${format.decimal(figureOf(group?.pooled.trimmed, key, method.low))} FPS`),
    ),
  );
  return el(
    "div",
    { class: "comparison" },
    el("h2", {}, group?.name ?? "No runs yet"),
    el("div", { class: "findings" }, ...figures),
    note("A verdict takes a second group: add runs made at another setting, or move some of these to a new group."),
  );
}

/** @param {Findings} findings */
export function cautions({ groups }) {
  const found = groups.flatMap((group) => [
    ...group.warnings.map(({ message }) => [group.name, message]),
    ...group.runs.flatMap((run) => run.warnings.map(({ message }) => [runInGroup(group, run), message])),
    ...group.runs
      .filter((run) => run.validation?.agrees === false)
      .map((run) => [runInGroup(group, run), "This validation run does not bear out its group."]),
  ]);
  if (!found.length) return [];
  const items = found.map(([name, message]) => el("li", {}, el("strong", {}, `${name}: `), message));
  const list = fold(`${counted(found.length, "warning")} to read before you publish`, el("ul", {}, ...items));
  list.className = "cautions";
  return [list];
}
