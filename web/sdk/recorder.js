/**
 * Notes the time between animation frames until the returned function is called or the page is hidden.
 * The frame callback only stores a number; a timer hands the numbers over.
 *
 * @param {import("./types.js").RecorderOptions} options
 * @returns {() => void} stops, after handing over what is left
 */
export function record({ onBatch, onHidden, batchMs = 250 }) {
  /** @type {number[]} */
  let intervalsMs = [];
  let previous = 0;
  let request = 0;

  /** @param {number} now */
  const frame = (now) => {
    if (previous) intervalsMs.push(now - previous);
    previous = now;
    request = requestAnimationFrame(frame);
  };
  const flush = () => {
    const batch = intervalsMs;
    intervalsMs = [];
    if (batch.length) onBatch(batch);
  };
  const stop = () => {
    cancelAnimationFrame(request);
    clearInterval(timer);
    document.removeEventListener("visibilitychange", stopIfHidden);
    flush();
  };
  const stopIfHidden = () => {
    if (!document.hidden) return;
    stop();
    onHidden?.();
  };

  const timer = setInterval(flush, batchMs);
  document.addEventListener("visibilitychange", stopIfHidden);
  request = requestAnimationFrame(frame);
  queueMicrotask(stopIfHidden);
  return stop;
}
