/** @import { FigureKey, Step } from "./types.js" */
/** @import { FleetHistory, Trend } from "../lib/types.js" */

import { change, counted, intervalText } from "../findings/wording.js";
import { button, el } from "../lib/dom.js";
import { keepingPlace, note, notices } from "../lib/fields.js";
import * as format from "../lib/format.js";
import { createPlotCard } from "../lib/plot-card.js";
import { largeRunsNotice } from "./large-runs.js";
import { valueName } from "./pools.js";
import { drawTrend } from "./trend-plot.js";
import { changeView, FIGURES, readView } from "./view.js";

/** @type {import("../lib/plot-card.js").PlotCard | undefined} */
let card;

export function clearHistory() {
  card?.clear();
  card = undefined;
}

/**
 * @param {HTMLElement} root @param {FleetHistory} answer @param {string} by
 * @param {{onStep: (step: Step) => void, onDeleted: () => void}} actions
 */
export function showHistory(root, answer, by, { onStep, onDeleted }) {
  const { points, figures, valuesLeftOut } = answer;
  const names = points.map(({ name }) => valueName(name));
  const runs = points.reduce((sum, point) => sum + point.runs, 0);
  const extent = `${counted(runs, "run")} of ${counted(points.length, "value")}, by ${readView().order === "name" ? "name" : "their first run"}`;
  /** @param {FigureKey} figure */
  const draw = (figure) =>
    card && drawTrend(card, { caption: `${FIGURES.get(figure)}: ${extent}`, names, points }, figures[figure]);
  const shown = readView().figure ?? mostTelling(answer);

  keepingPlace(root, () => {
    clearHistory();
    const choice = figureChoice(shown, (figure) => {
      changeView({ figure });
      draw(figure);
    });
    card = createPlotCard(root, `History by ${by}`, choice);
    root.append(
      el("div", { class: "trends" }, ...[...FIGURES].map(([key, name]) => findings(key, name, figures[key], onStep))),
      note(
        `${extent}, without the first ${answer.method.skipSeconds} seconds of each. Stutter is the 1% low as the ` +
          "mean of the slowest frames, which rare freezes move. Changes have their 95% interval." +
          (valuesLeftOut ? ` Not shown: ${counted(valuesLeftOut, "older value")}.` : ""),
      ),
      largeRunsNotice(answer.tooLarge, onDeleted),
      ...notices(answer.warnings),
    );
  });
  draw(shown);
}

/** The first figure that falls, so that the chart shows what there is to see. @param {FleetHistory} answer */
function mostTelling({ figures }) {
  /** @param {FigureKey} key */
  const fall = (key) =>
    Math.min(0, figures[key].driftPercent ?? 0, ...figures[key].steps.map((step) => step.changePercent));
  /** @type {FigureKey[]} */
  const preferred = ["low1Fps", "stutter", "averageFps"];
  return preferred.find((key) => fall(key) < 0) ?? preferred[0];
}

/** @param {string} chosen @param {(figure: FigureKey) => void} onChange */
function figureChoice(chosen, onChange) {
  const choices = [...FIGURES].map(([key, name]) => {
    const input = el("input", { type: "radio", name: "figure", value: key });
    input.checked = key === chosen;
    input.addEventListener("change", () => onChange(key));
    return el("label", {}, input, el("span", {}, name));
  });
  return el("div", { class: "segments", role: "radiogroup", "aria-label": "Figure to draw" }, ...choices);
}

/** @param {string} key @param {string} name @param {Trend} trend @param {(step: Step) => void} onStep */
function findings(key, name, { steps, oddCommits, driftPercent, scatterPercent }, onStep) {
  const items = steps.map((step) => {
    const [at, before] = [step.at, step.before].map(valueName);
    return el(
      "li",
      { class: step.verdict },
      el("p", {}, el("strong", { class: "word" }, change(step.changePercent)), " at ", el("strong", {}, at)),
      el(
        "p",
        { class: "note" },
        el("span", {}, intervalText(step)),
        button(`compare with ${before}`, () => onStep(step), "run-name"),
      ),
    );
  });
  if (driftPercent !== null) {
    items.push(
      el(
        "li",
        { class: driftPercent < 0 ? "worse" : "better" },
        el("p", {}, el("strong", { class: "word" }, change(driftPercent)), " of slow drift"),
        note(`From the first to the last${steps.length ? ", apart from steps" : ""}`),
      ),
    );
  }
  for (const odd of oddCommits) {
    const size = el("strong", { class: "word" }, change(odd.changePercent));
    const where = el("p", {}, size, " at ", el("strong", {}, valueName(odd.name)), " alone");
    items.push(el("li", { class: odd.verdict }, where, note("An odd commit, which the line leaves out")));
  }
  if (!items.length) {
    const [outcome, detail] =
      scatterPercent === null
        ? ["Too few points", "It takes four that have this figure"]
        : ["No step or drift found", `The points scatter by ${format.decimal(scatterPercent)}%`];
    items.push(el("li", {}, el("p", {}, outcome), note(detail)));
  }
  return el("div", { "data-figure": key }, el("h3", {}, name), el("ul", {}, ...items));
}
