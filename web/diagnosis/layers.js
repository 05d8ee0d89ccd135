/** @import { Layer } from "../lib/frame-plot.js" */
/** @import { Diagnosis, Spike } from "../lib/types.js" */
/** @import uPlot from "/vendor/uplot/uPlot.esm.js" */
import { bandLayer } from "../lib/band.js";
import { canvasFont, colour } from "../lib/chart.js";
import { causeKey, limitKey } from "./symbols.js";

const MARK_PX = 13;
/** More would hide the lines. Zooming in brings out the shorter spikes' marks. */
const MOST_MARKS = 60;
const TAP_REACH_PX = 22;

/** What limited each second. A line along its top means that this is certain. @param {Diagnosis} diagnosis */
const limitBand = ({ limitSpans }) =>
  bandLayer({
    name: "Limit",
    spans: limitSpans.map((span) => ({
      ...span,
      key: limitKey(span),
      isLined: span.certain,
      isFaint: span.limit === "unknown",
    })),
  });

/**
 * All that a diagnosis adds to its run's plot.
 *
 * @param {Diagnosis} diagnosis @param {() => Spike | undefined} chosen @param {(spike: Spike) => void} onChoose
 */
export const diagnosisLayers = (diagnosis, chosen = () => undefined, onChoose = () => {}) => [
  ...(diagnosis.limitSpans.some(({ limit }) => limit !== "unknown") ? [limitBand(diagnosis)] : []),
  spikeMarks(diagnosis.spikes ?? [], chosen, onChoose),
];

/**
 * A mark above each spike, in the shape of its cause.
 *
 * @param {Spike[]} spikes @param {() => Spike | undefined} chosen @param {(spike: Spike) => void} onChoose
 * @returns {Layer}
 */
function spikeMarks(spikes, chosen, onChoose) {
  const longestFirst = [...spikes].sort((a, b) => b.ms - a.ms);
  /** In the canvas's pixels. @type {{spike: Spike, x: number, y: number}[]} */
  let marks = [];

  /** Where marks would cover each other, the longer spike keeps its own. @param {uPlot} plot */
  function placeMarks(plot) {
    const { bbox } = plot;
    const size = MARK_PX * devicePixelRatio;
    marks = [];
    for (const spike of [chosen() ?? [], longestFirst].flat()) {
      if (marks.length === MOST_MARKS) break;
      // A spike that crosses an edge is marked over the part of it that shows.
      const start = Math.max(bbox.left, plot.valToPos(spike.atSeconds - spike.ms / 1000, "x", true));
      const end = Math.min(bbox.left + bbox.width + 1, plot.valToPos(spike.atSeconds, "x", true));
      const x = (start + end) / 2;
      const y = Math.max(size / 2, plot.valToPos(spike.ms, "y", true) - 0.7 * size);
      const isCovered = marks.some((mark) => Math.hypot(mark.x - x, mark.y - y) < 0.7 * size);
      if (start <= end && !isCovered) marks.push({ spike, x, y });
    }
  }

  return {
    keys: [...new Map(longestFirst.map(causeKey).map((key) => [key.name, key])).values()],
    draw(plot) {
      const { ctx: pen, bbox } = plot;
      placeMarks(plot);
      Object.assign(pen, { font: canvasFont(MARK_PX, 700), textAlign: "center", textBaseline: "middle" });
      Object.assign(pen, { strokeStyle: colour("surface")(), lineWidth: 3 * devicePixelRatio, lineJoin: "round" });
      for (const { spike, x, y } of marks) {
        if (spike === chosen()) {
          const reach = Math.max(devicePixelRatio, plot.valToPos(spike.atSeconds, "x", true) - x);
          const [left, right] = [Math.max(bbox.left, x - reach), Math.min(bbox.left + bbox.width, x + reach)];
          pen.fillStyle = colour("tail-wash")();
          pen.fillRect(left, bbox.top, right - left, bbox.height);
        }
        const key = causeKey(spike);
        pen.fillStyle = colour(key.colour)();
        pen.strokeText(key.symbol, x, y);
        pen.fillText(key.symbol, x, y);
      }
    },
    onTap(x, y) {
      /** @param {{x: number, y: number}} mark */
      const distance = (mark) => Math.hypot(mark.x - x, mark.y - y) / devicePixelRatio;
      const [nearest] = marks.filter((mark) => distance(mark) < TAP_REACH_PX).sort((a, b) => distance(a) - distance(b));
      if (nearest) onChoose(nearest.spike);
    },
  };
}
