import { streamUrl } from "../lib/api.js";
import { measureDisplay } from "../lib/display.js";
import { startRecorder } from "../sdk/recorder.js";

const WARM_UP_SECONDS = 2;

/**
 * @typedef {"stopped" | "completed" | "hidden" | "failed"} Ending
 * @typedef {{stress: string, seconds: number}} Choice `seconds` is Infinity for a test that runs until Stop
 * @typedef {{type: "calibrating"}
 *   | {type: "warming", secondsLeft: number}
 *   | {type: "measuring", elapsedMs: number}
 *   | {type: "ended", ending: Ending, hasRun: boolean}
 *   | import("../sdk/types.js").StreamEvent} TestEvent
 */

/** @param {Choice} choice */
export const durationTag = ({ seconds }) => (seconds === Infinity ? "until stopped" : `${seconds} s`);

/**
 * One test: idle frames for the refresh rate, a warm-up under load, then frames that count. The run is opened with
 * the first of those, so a test that ends earlier leaves nothing on the server.
 *
 * @param {Choice} choice
 * @param {{play(): void, pause(): void}} scene
 * @param {(event: TestEvent) => void} onEvent
 * @returns {() => void} stops the test
 */
export function startTest(choice, scene, onEvent) {
  const worker = new Worker(new URL("../lib/stream-worker.js", import.meta.url), { type: "module" });
  // Plain HTTP has no wake lock, and a browser may refuse one.
  const wakeLock = navigator.wakeLock?.request().catch(() => undefined);
  const limitMs = choice.seconds * 1000;
  let stopRecording = () => {};
  let elapsedMs = 0;
  let hasRun = false;
  let ended = false;

  /** @param {import("../lib/stream-worker.js").Command} command */
  const post = (command) => worker.postMessage(command);

  /** @param {Ending} ending */
  function end(ending) {
    if (ended) return;
    ended = true;
    stopRecording();
    scene.pause();
    document.removeEventListener("visibilitychange", endIfHidden);
    wakeLock?.then((lock) => lock?.release());
    if (hasRun) post({ finish: true });
    else worker.terminate();
    onEvent({ type: "ended", ending, hasRun });
  }

  function endIfHidden() {
    if (document.hidden) end("hidden");
  }

  /** @param {import("../sdk/types.js").StreamEvent} event */
  function relay(event) {
    if (event.type === "error") end("failed");
    if (event.type === "error" || event.type === "result") worker.terminate();
    onEvent(event);
  }

  /** @param {number[]} intervalsMs @param {import("../sdk/types.js").RunOptions} run */
  function count(intervalsMs, run) {
    if (!hasRun) post({ open: { url: streamUrl(), run } });
    hasRun = true;
    // A timed test ends with the frame that crosses its limit, not with the batch that holds it.
    let taken = 0;
    while (taken < intervalsMs.length && elapsedMs < limitMs) elapsedMs += intervalsMs[taken++];
    post({ send: intervalsMs.slice(0, taken) });
    if (ended) return;
    onEvent({ type: "measuring", elapsedMs });
    if (elapsedMs >= limitMs) end("completed");
  }

  async function begin() {
    onEvent({ type: "calibrating" });
    const display = await measureDisplay();
    if (ended) return;
    scene.play();
    for (let secondsLeft = WARM_UP_SECONDS; secondsLeft > 0; secondsLeft--) {
      onEvent({ type: "warming", secondsLeft });
      await new Promise((resolve) => setTimeout(resolve, 1000));
      if (ended) return;
    }
    const tags = {
      stress: choice.stress,
      duration: durationTag(choice),
      viewport: `${innerWidth}x${innerHeight}`,
      pixelRatio: `${Number(devicePixelRatio.toFixed(2))}`,
    };
    onEvent({ type: "measuring", elapsedMs });
    const run = { label: "Pacing test", tags, ...display };
    stopRecording = startRecorder({ onBatch: (batch) => count(batch, run) }).stop;
  }

  worker.addEventListener("message", ({ data }) => relay(data));
  worker.addEventListener("error", () =>
    relay({ type: "error", code: "unreachable", message: "The script that talks to the server did not load." }),
  );
  document.addEventListener("visibilitychange", endIfHidden);
  begin();
  return () => end("stopped");
}
