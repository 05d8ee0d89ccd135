const EVENTS = ["visibilitychange", "freeze", "resume"];

/**
 * Knows when a page got no frames through no fault of its own.
 * @param {(wasShown: boolean) => void} onChange
 * @param {boolean} [manual] an engine's own intervals span hidden time
 */
export function watchAbsence(onChange, manual) {
  const skewMs = () => Date.now() - performance.now();
  let lastSkewMs = skewMs();
  let isShown = !document.hidden;
  let isOutOfView = false;
  let changedAt = performance.now();
  let hiddenMs = 0;
  let wokeAt = -Infinity;
  let taskMs = 0;

  /** @param {Event} event */
  const change = ({ type }) => {
    onChange(isShown);
    const now = performance.now();
    if (!isShown) hiddenMs += now - changedAt;
    else if (now - changedAt > 1000) hiddenMs = 0;
    changedAt = now;
    lastSkewMs = skewMs();
    isShown = !document.hidden && type !== "freeze";
  };
  for (const type of EVENTS) document.addEventListener(type, change);

  // An iframe that is out of view gets no frames, yet is not "hidden".
  const view = new IntersectionObserver((entries) => {
    isOutOfView = !entries.at(-1)?.isIntersecting;
  });
  if (self !== top) view.observe(document.documentElement);

  /** @param {PerformanceEntryList} entries */
  const addTasks = (entries) => {
    for (const { duration } of entries) taskMs = Math.max(taskMs, duration);
  };
  const tasks = new PerformanceObserver((list) => addTasks(list.getEntries()));
  const seesTasks = !manual && PerformanceObserver.supportedEntryTypes.includes("longtask");
  if (seesTasks) tasks.observe({ type: "longtask" });

  return {
    isShown: () => isShown,
    /** Whether the interval that just ended was hidden time or sleep. @param {number} ms */
    explains(ms) {
      const now = performance.now();
      // In sleep, most systems stop the page's clock. On the others, it is a long wait with no task running.
      if (skewMs() - lastSkewMs > 2000) wokeAt = now;
      lastSkewMs = skewMs();
      if (!(ms > 100)) return false;
      if (manual && hiddenMs && ms > 0.9 * hiddenMs && now - changedAt < 1000) {
        hiddenMs = 0;
        return true;
      }
      addTasks(tasks.takeRecords());
      const isSleep = now - wokeAt < 100 || (ms > (seesTasks ? 1e4 : 6e4) && taskMs < ms / 2);
      if (ms > 1e4) taskMs = 0;
      return isSleep || isOutOfView || (!isShown && ms < now - changedAt + 100);
    },
    stop() {
      for (const type of EVENTS) document.removeEventListener(type, change);
      view.disconnect();
      tasks.disconnect();
    },
  };
}
