/** @import { LongFrameEntry, RecorderOptions } from "./types.js" */

const LONG_FRAME = "long-animation-frame";
const OWN_FILE = /\/(sdk|frametail)\/(frametail|recorder|stream|overlay|absence|long-frames)\.js/;

/** @param {Required<RecorderOptions>["onLongFrame"]} onLongFrame */
export function watchLongFrames(onLongFrame) {
  if (!PerformanceObserver.supportedEntryTypes.includes(LONG_FRAME)) return;
  /** @type {LongFrameEntry[]} */
  let entries = [];
  /** @type {{offset: number, fromMs: number, toMs: number}[]} */
  let slow = [];
  const observer = new PerformanceObserver((list) => entries.push(...list.getEntries()));
  observer.observe({ type: LONG_FRAME });
  return {
    /** @param {number[]} batch @param {number} offset @param {number} endMs */
    match(batch, offset, endMs) {
      slow = slow.slice(-50);
      batch.reduceRight((toMs, intervalMs) => {
        offset--;
        if (intervalMs > 25) slow.push({ offset, fromMs: toMs - intervalMs, toMs });
        return toMs - intervalMs;
      }, endMs);
      entries = [...entries.slice(-50), ...observer.takeRecords()].filter((entry) => {
        const middleMs = entry.startTime + entry.duration / 2;
        const interval = slow.find(({ fromMs, toMs }) => fromMs <= middleMs && middleMs <= toMs);
        if (interval) onLongFrame(interval.offset, entry.duration, culprit(entry));
        return middleMs > endMs;
      });
    },
    stop: () => observer.disconnect(),
  };
}

/** Layout or the longest script, if that took a quarter of the frame. @param {LongFrameEntry} entry */
function culprit({ scripts = [], startTime, duration, styleAndLayoutStart }) {
  let layoutMs = styleAndLayoutStart ? startTime + duration - styleAndLayoutStart : 0;
  let scriptMs = 0;
  let longest = { ms: 0, forcedMs: 0, name: "" };
  for (const script of scripts) {
    const { duration: ms, forcedStyleAndLayoutDuration: forcedMs, sourceURL, sourceFunctionName } = script;
    // A ResizeObserver's callback runs amid layout.
    layoutMs += forcedMs - (styleAndLayoutStart && script.startTime >= styleAndLayoutStart ? ms : 0);
    if (OWN_FILE.test(sourceURL) || sourceFunctionName === "frametailFrame") continue;
    scriptMs += ms - forcedMs;
    // Only the file's name: an address can hold secrets.
    const file = sourceURL.match(/^http[^?#]*\/([^?#]*\.m?[jt]sx?)([?#]|$)/)?.[1];
    if (ms > longest.ms) longest = { ms, forcedMs, name: `${sourceFunctionName || "anonymous"} (${file || "page"})` };
  }
  if (Math.max(layoutMs, scriptMs) < duration / 4) return "";
  if (scriptMs >= layoutMs) return longest.name;
  return longest.forcedMs > layoutMs / 2 ? `(layout) ${longest.name}` : "(layout)";
}
