const REDRAW_MS = 500;
const STYLE = `all:initial;position:fixed;z-index:2147483647;padding:6px 10px;border-radius:8px;background:#0a1113d9;
color:#e9efec;font:12px/1.5 ui-monospace,monospace;white-space:pre-wrap;max-width:37ch;pointer-events:none;contain:content`;

/** @param {string} name @param {number | null | undefined} value @param {string} unit */
const line = (name, value, unit) => `${name.padEnd(24)}${(value?.toFixed(1) ?? "–").padStart(7)} ${unit}`;

/** @type {typeof import("./overlay.js").showOverlay} */
export function showOverlay(recording, { corner = "top-right" } = {}) {
  if (recording.state === "sampled-out") return () => {};
  const box = document.createElement("frametail-overlay");
  // Set through the style object, which a content security policy allows.
  box.style.cssText = `${STYLE};${corner.replace("-", ":8px;")}:8px`;

  const draw = () => {
    const { stats, state, problem } = recording;
    const text = [
      line("1% low (mean of slowest)", stats?.low1Fps?.meanOfSlowest, "FPS"),
      line("1% low (percentile)", stats?.low1Fps?.percentile, "FPS"),
      line("Average", stats?.averageFps, "FPS"),
      line("Worst", stats?.worstMs, "ms"),
      ...(stats?.gaps ? [line(`Gaps: ${stats.gaps.count}, longest`, stats.gaps.longestMs / 1000, "s")] : []),
      ...(state === "live" ? [] : [problem ? `${state}: ${problem}` : state]),
    ].join("\n");
    if (box.textContent !== text) box.textContent = text;
    if (state === "finished" || state === "failed") clearInterval(timer);
  };
  const timer = setInterval(draw, REDRAW_MS);
  draw();
  (document.body ?? document.documentElement).append(box);
  return () => {
    clearInterval(timer);
    box.remove();
  };
}
