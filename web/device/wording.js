import * as format from "../lib/format.js";
import { POWER_SAVING_BELOW_HZ } from "./submit.js";

/** @typedef {import("./types.js").Outcome} Outcome */

/** Two sentences: the device's rank, and its basis (the population or an estimate). @param {Outcome} outcome */
export function standing({ result: { score, percentile, estimate, devices }, scale: { type, minDevices } }) {
  const counted = `${format.count(devices)} ${type}${devices === 1 ? "" : "s"}`;
  if (percentile !== null) {
    return [`Percentile ${Math.floor(percentile)} among ${type}s.`, `Basis: the population, ${counted} tested here.`];
  }
  return [
    `${Math.floor((100 * score) / estimate)}% of the ${format.count(estimate)} points estimated for a strong ${type}.`,
    `Basis: an estimate. The scale has ${counted} so far, and ranks once it has ${minDevices}.`,
  ];
}

/** Reasons to trust this run less. @param {import("../lib/types.js").Measurements} measured @param {number} clockStepMs */
export function caveats({ refreshHz, throttling, fewSamples, renderFrames }, clockStepMs) {
  return [
    refreshHz < POWER_SAVING_BELOW_HZ &&
      `The browser refreshed at only ${format.count(refreshHz)} Hz, which usually means power saving. Such a run is not added to the scale: turn it off and test again.`,
    throttling && "At least one core slowed down for part of the test. Heat or another busy app can do that.",
    fewSamples && `The 1% low rests on few samples: with only ${format.frames(renderFrames)}, it is the worst frame.`,
    clockStepMs >= 1 &&
      `This browser’s clock moves in steps of ${clockStepMs} ms, which makes the 1% low read a little low.`,
  ].filter((text) => typeof text === "string");
}

/** @param {number} difference */
export function signed(difference) {
  const size = format.decimal(Math.abs(difference));
  return `${size === "0.0" ? "±" : difference < 0 ? "−" : "+"}${size}`;
}
