/** @import { Limit, Spike } from "../lib/types.js" */
import { swatch } from "../lib/plot-card.js";

/** Each cause has a shape as well as a colour. The hollow one is for a cause that is only probable. */
const UNKNOWN_CAUSE = { name: "Cause unknown", colour: "tail", symbol: "×", hollow: "×" };
const CAUSES = new Map([
  ["gpu", { name: "Graphics card", colour: "gpu", symbol: "▲", hollow: "△" }],
  ["cpu", { name: "Processor", colour: "cpu", symbol: "●", hollow: "○" }],
  ["wait", { name: "Wait in Present", colour: "wait", symbol: "■", hollow: "□" }],
  ["script", { name: "Script", colour: "cpu", symbol: "◆", hollow: "◇" }],
  ["layout", { name: "Layout", colour: "mixed", symbol: "■", hollow: "□" }],
  ["paint", { name: "Paint", colour: "steady", symbol: "▲", hollow: "△" }],
  ["gc", { name: "Garbage collection", colour: "wait", symbol: "▼", hollow: "▽" }],
  ["parse", { name: "Parsing", colour: "gpu", symbol: "★", hollow: "☆" }],
  ["other", { name: "Other tasks", colour: "muted", symbol: "●", hollow: "○" }],
  // An Android app has these, with layout and the graphics card, so it may use a page's shapes again.
  ["delay", { name: "Other main-thread work", colour: "muted", symbol: "●", hollow: "○" }],
  ["input", { name: "Input handling", colour: "cpu", symbol: "✚", hollow: "+" }],
  ["animation", { name: "Animation", colour: "cpu", symbol: "◆", hollow: "◇" }],
  ["draw", { name: "Drawing", colour: "steady", symbol: "★", hollow: "☆" }],
  ["sync", { name: "Sync and upload", colour: "wait", symbol: "▼", hollow: "▽" }],
  ["commands", { name: "Draw commands", colour: "gpu", symbol: "⬟", hollow: "⬠" }],
]);

/** @type {Record<Limit, {name: string, short: string, colour: string, meaning: string}>} */
export const LIMITS = {
  gpu: { name: "Graphics card", short: "GPU", colour: "gpu", meaning: "It is busy nearly all the time." },
  cpu: {
    name: "Processor",
    short: "CPU",
    colour: "cpu",
    meaning: "Or a limiter in the game: the GPU has time to spare.",
  },
  capped: { name: "Capped", short: "Cap", colour: "steady", meaning: "The frame rate holds at one figure." },
  mixed: { name: "Mixed", short: "Mix", colour: "mixed", meaning: "The graphics card is close to its limit." },
  waiting: {
    name: "Waiting in Present",
    short: "Wait",
    colour: "wait",
    meaning: "VSync or the driver holds the game back.",
  },
  unknown: {
    name: "Unknown",
    short: "?",
    colour: "muted",
    meaning: "It takes five seconds of GPU busy time or GPU load.",
  },
};

/** @param {{name: string}} kind @param {boolean} isDoubtful */
const qualified = ({ name }, isDoubtful) => (isDoubtful ? `${name}, probably` : name);

/** @param {{limit: Limit, certain: boolean}} judged */
export const limitName = ({ limit, certain }) => qualified(LIMITS[limit], !certain && limit !== "unknown");

/** @param {Pick<Spike, "cause" | "certain">} spike @returns {Required<import("../lib/plot-card.js").Key>} */
export function causeKey({ cause, certain }) {
  const kind = CAUSES.get(cause) ?? UNKNOWN_CAUSE;
  const isDoubtful = !certain && kind !== UNKNOWN_CAUSE;
  return { name: qualified(kind, isDoubtful), colour: kind.colour, symbol: isDoubtful ? kind.hollow : kind.symbol };
}

/** @param {Pick<Spike, "cause" | "certain">} spike */
export function causeLabel(spike) {
  const { name, colour, symbol } = causeKey(spike);
  return [swatch(colour, symbol), name];
}
