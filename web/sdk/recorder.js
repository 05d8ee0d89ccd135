/** @import { Recorder, RecorderOptions } from "./types.js" */
import { watchAbsence } from "./absence.js";
import { watchLongFrames } from "./long-frames.js";

// A wait that has a frame at one end only is no frame time, unless it is this long.
const FREEZE_MS = 250;

/** @param {RecorderOptions} options @returns {Recorder} */
export function startRecorder({ onBatch, onLongFrame, manual, keepsFreezes }) {
  /** @type {number[]} */
  let intervalsMs = [];
  let offset = 0;
  let previous = performance.now();
  let hasFrame = false;
  let request = 0;
  const longFrames = onLongFrame && !manual ? watchLongFrames(onLongFrame) : undefined;

  /** @param {number} now @param {boolean} isWhole */
  const endInterval = (now, isWhole) => {
    const ms = now - previous;
    if ((isWhole || (keepsFreezes && ms >= FREEZE_MS)) && !(keepsFreezes && absence?.explains(ms)))
      intervalsMs.push(ms);
    else flush();
    previous = now;
  };
  /** @param {number} now */
  const frametailFrame = (now) => {
    endInterval(now, hasFrame);
    hasFrame = true;
    request = requestAnimationFrame(frametailFrame);
  };
  const flush = () => {
    const batch = intervalsMs;
    intervalsMs = [];
    offset += batch.length;
    if (batch.length) onBatch(batch);
    longFrames?.match(batch, offset, previous);
    return offset;
  };
  /** @param {boolean} [wasShown] */
  const interrupt = (wasShown) => {
    if (wasShown && !manual) endInterval(performance.now(), false);
    flush();
    previous = performance.now();
    hasFrame = false;
  };

  const absence = manual && !globalThis.document ? undefined : watchAbsence(interrupt, manual);
  if (!manual) request = requestAnimationFrame(frametailFrame);
  let periodMs = 250;
  let timer = setInterval(flush, periodMs);
  return {
    add: (ms) => (keepsFreezes && absence?.explains(ms) ? -1 : offset + intervalsMs.push(ms) - 1),
    flush,
    flushEvery(ms) {
      if (ms === periodMs) return;
      periodMs = ms;
      clearInterval(timer);
      timer = setInterval(flush, periodMs);
    },
    stop() {
      clearInterval(timer);
      if (!manual) cancelAnimationFrame(request);
      interrupt(absence?.isShown());
      absence?.stop();
      longFrames?.stop();
    },
  };
}

/** 0 if the clock stands still. @param {number} ticks */
export function clockStepMs(ticks) {
  const steps = [];
  for (let reads = 1e5 * ticks, previous = performance.now(); reads-- && steps.length < ticks; ) {
    const now = performance.now();
    if (now > previous) steps.push(now - previous);
    previous = now;
  }
  return steps.length && Number(Math.min(...steps).toPrecision(2));
}
