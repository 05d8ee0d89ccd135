/** @import { Run, WatchEvent } from "../lib/types.js" */
import { fetchRun } from "../lib/api.js";
import { NOT_ANSWERING, RequestError } from "../lib/request.js";
import { watchPath } from "../lib/stored-run.js";
import { readEvents } from "./events.js";

const RETRY_MS = 2000;
/** The server commits frames, and repeats a quiet run's event, at least every two seconds. */
const SILENCE_MS = 5000;
const FIRST_RECONNECT_MS = 10_000;
const LOST = "The connection is lost.";
export const WINDOW_SECONDS = 30;

/**
 * @typedef {Run & Partial<Pick<WatchEvent, "recent" | "diagnosis">>} KnownRun
 * @typedef {KnownRun & {stalled: boolean}} WatchedRun stalled if it is streaming, yet no frames arrive
 */

/**
 * Follows a run until it is finished or gone. Every connection begins with the whole run, since events carry only
 * the newest seconds.
 *
 * @param {string} id
 * @param {{onRun(run: WatchedRun): void, onGone(): void, onTrouble(reason: string): void}} listener
 * @returns {() => void} stops
 */
export function watchRun(id, { onRun, onGone, onTrouble }) {
  let connection = new AbortController();
  /** @type {KnownRun | undefined} */
  let run;
  let timer = 0;
  let reconnectMs = FIRST_RECONNECT_MS;
  let mostIntervals = -1;
  let grewAtMs = 0;

  function disconnect() {
    connection.abort();
    clearTimeout(timer);
  }

  function stop() {
    disconnect();
    document.removeEventListener("visibilitychange", followVisibility);
  }

  // Over HTTP/1.1 a browser has six connections to a server, so background tabs must not hold one each.
  function followVisibility() {
    if (document.hidden) disconnect();
    else connect();
  }

  /** @param {string} reason */
  function tryAgain(reason) {
    disconnect();
    onTrouble(reason);
    timer = setTimeout(connect, RETRY_MS * (0.5 + Math.random()));
  }

  /** A cut link or a hung server closes nothing, so only silence tells of it. */
  function expectEvent() {
    clearTimeout(timer);
    timer = setTimeout(() => {
      onTrouble(NOT_ANSWERING);
      timer = setTimeout(connect, reconnectMs - SILENCE_MS);
      // The server may only be slow to read a long run, which each new connection would start again.
      reconnectMs = Math.min(2 * reconnectMs, 8 * FIRST_RECONNECT_MS);
    }, SILENCE_MS);
  }

  /** @param {KnownRun} known */
  function report(known) {
    run = known;
    const intervals = run.stats.frames + run.stats.rejected;
    if (intervals > mostIntervals) [mostIntervals, grewAtMs] = [intervals, performance.now()];
    onRun({ ...run, stalled: run.state === "streaming" && performance.now() - grewAtMs > SILENCE_MS });
  }

  /** @param {KnownRun} known @param {WatchEvent} snapshot */
  function advance(known, snapshot) {
    const from = snapshot.seconds[0]?.second ?? known.seconds.length;
    // Events carry no warnings, and a run has none before its first frames.
    const hasBegun = !known.stats.frames && snapshot.stats.frames > 0;
    if (hasBegun || from > known.seconds.length) return connect();
    reconnectMs = FIRST_RECONNECT_MS;
    if (snapshot.state === "finished") stop();
    else expectEvent();
    report({ ...known, ...snapshot, seconds: [...known.seconds.slice(0, from), ...snapshot.seconds] });
  }

  async function connect() {
    disconnect();
    connection = new AbortController();
    const { signal } = connection;
    try {
      const fetched = await fetchRun(id);
      if (signal.aborted) return;
      if (!fetched) {
        stop();
        return onGone();
      }
      report({ ...fetched, recent: run?.recent, diagnosis: run?.diagnosis });
      if (document.hidden) return;
      expectEvent();
      await readEvents(watchPath(id), signal, (snapshot) => run && advance(run, snapshot));
      if (!signal.aborted) tryAgain(LOST);
    } catch (error) {
      if (!signal.aborted) tryAgain(error instanceof RequestError ? error.message : LOST);
    }
  }

  document.addEventListener("visibilitychange", followVisibility);
  connect();
  return stop;
}
