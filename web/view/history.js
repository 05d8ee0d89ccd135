/** @import { FigureKey, Step } from "./types.js" */
/** @import { FleetHistory } from "../lib/types.js" */

import { chosen } from "../findings/bar-chart.js";
import { drawRoles } from "../findings/document.js";
import { HEADLINE } from "../findings/terms.js";
import { counted } from "../findings/wording.js";
import { button } from "../lib/dom.js";
import { keepingPlace, note, notices, segments } from "../lib/fields.js";
import { createPlotCard } from "../lib/plot-card.js";
import { readView } from "./address.js";
import { largeRunsNotice } from "./large-runs.js";
import { valueName } from "./pools.js";
import { drawTrend } from "./trend-plot.js";

/** @type {import("../lib/plot-card.js").PlotCard | undefined} */
let card;

export function clearHistory() {
  card?.clear();
  card = undefined;
}

/**
 * @param {HTMLElement} root @param {FleetHistory} answer @param {string} by
 * @param {{order: string, onStep: ((step: Step) => void) | null, onDeleted: () => void}} options
 */
export function showHistory(root, answer, by, { order, onStep, onDeleted }) {
  const { points, figures, valuesLeftOut } = answer;
  const names = points.map(({ name }) => valueName(name));
  const runs = points.reduce((sum, point) => sum + point.runs, 0);
  const extent = `${counted(runs, "run")} of ${counted(points.length, "value")}, by ${order === "name" ? "name" : "their first run"}`;
  const { low } = answer.method;
  const judged = HEADLINE[low].filter((column) => column.figure === "stutter" || column.low === low);
  const figureNames = new Map(judged.map(({ figure, name }) => [/** @type {FigureKey} */ (figure), name]));
  const [trends] = drawRoles(answer.document, "trends");
  for (const key of figureNames.keys()) {
    const items = trends.querySelectorAll(`.${key} li`);
    figures[key].steps.forEach((step, i) => {
      if (onStep)
        items[i].append(
          " ",
          button(`compare with ${valueName(step.before)}`, () => onStep(step), "run-name"),
        );
    });
  }
  /** @param {FigureKey} figure */
  const draw = (figure) =>
    card && drawTrend(card, { caption: `${figureNames.get(figure)}: ${extent}`, names, points }, figures[figure]);
  const wanted = readView().figure ?? mostTelling(answer);
  const shown = figureNames.has(wanted) ? wanted : "low1Fps";

  keepingPlace(root, () => {
    clearHistory();
    const choice = segments("Figure to draw", figureNames, shown, (figure) => {
      chosen.set("figure", figure);
      draw(/** @type {FigureKey} */ (figure));
    });
    card = createPlotCard(root, `History by ${by}`, choice);
    root.append(
      trends,
      note(
        `${extent}, without the first ${answer.method.skipSeconds} seconds of each. Changes have their 95% interval.` +
          (valuesLeftOut ? ` Not shown: ${counted(valuesLeftOut, "older value")}.` : ""),
      ),
      largeRunsNotice(answer.tooLarge ?? [], onDeleted),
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
