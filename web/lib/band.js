/** @import { Key } from "./plot-card.js" */
import { canvasFont, colour } from "./chart.js";

const HEIGHT_PX = 20;
const GAP_PX = 4;
/** So that a state of a single frame still shows. */
const NARROWEST_PX = 2;
/** A state that never lasts this share of the band may have no room for its name, so the legend has it. */
const SHARE_FOR_NAME = 0.2;
/** More states, such as hundreds of marks, share colours and would swamp the legend. */
const MOST_KEYS = 8;

/** @typedef {{startSeconds: number, endSeconds: number, key: Key, isLined?: boolean, isFaint?: boolean}} BandSpan */

/**
 * The states that a run went through, between its plot and the time axis. A key's symbol is its short name.
 *
 * @param {{name: string, spans: BandSpan[]}} band @returns {import("./frame-plot.js").Layer}
 */
export function bandLayer({ name, spans }) {
  const wholeSeconds = (spans.at(-1)?.endSeconds ?? 0) - (spans[0]?.startSeconds ?? 0);
  const named = spans.filter((span) => span.endSeconds - span.startSeconds >= SHARE_FOR_NAME * wholeSeconds);
  const unnamed = spans.filter(({ key }) => !named.some((span) => span.key.name === key.name));
  const keys = [...new Map(unnamed.map(({ key }) => [key.name, { ...key, symbol: "▒" }])).values()];
  return {
    keys: keys.length > MOST_KEYS ? [] : keys,
    belowPx: GAP_PX + HEIGHT_PX,
    describe(seconds) {
      const span = spans.find(({ endSeconds }) => seconds <= endSeconds);
      return span && seconds >= spans[0].startSeconds ? `${name}: ${span.key.name}` : "";
    },
    draw(plot, _trace, offsetPx) {
      const { ctx: pen, bbox } = plot;
      const px = devicePixelRatio;
      const [top, height] = [bbox.top + bbox.height + (offsetPx + GAP_PX) * px, HEIGHT_PX * px];
      /** @param {number} seconds */
      const x = (seconds) => Math.max(bbox.left, Math.min(bbox.left + bbox.width, plot.valToPos(seconds, "x", true)));
      Object.assign(pen, { font: canvasFont(12), textAlign: "right", textBaseline: "middle" });
      pen.fillStyle = colour("muted")();
      pen.fillText(name, bbox.left - 5 * px, top + height / 2 + px);
      Object.assign(pen, { font: canvasFont(11, 600), textAlign: "center" });
      for (const { startSeconds, endSeconds, key, isLined, isFaint } of spans) {
        const [left, width] = [x(startSeconds), x(endSeconds) - x(startSeconds)];
        if (width <= 0) continue;
        pen.fillStyle = `${colour(key.colour)()}${isFaint ? "20" : width < NARROWEST_PX * px ? "c0" : "50"}`;
        pen.fillRect(left, top, Math.max(NARROWEST_PX * px, width), height);
        pen.fillStyle = colour(key.colour)();
        if (isLined) pen.fillRect(left, top, width, 2 * px);
        const label = [key.name, key.symbol ?? ""].find((text) => pen.measureText(text).width + 6 * px < width);
        pen.fillStyle = colour("ink")();
        if (label) pen.fillText(label, left + width / 2, top + height / 2 + px);
      }
    },
  };
}
