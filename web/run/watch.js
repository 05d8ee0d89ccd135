/** @import { Run, Snapshot } from "../lib/api.js" */
import { fetchRun, watchPath } from "../lib/api.js";
import * as format from "../lib/format.js";

const RETRY_MS = 2000;
export const WINDOW_SECONDS = 30;

/** @typedef {Run & Partial<Pick<Snapshot, "recent">>} WatchedRun */

/**
 * Follows a run until it is finished or gone. Every connection begins with the whole run, since events carry only
 * the newest seconds.
 *
 * @param {string} id
 * @param {{onRun(run: WatchedRun): void, onGone(): void, onTrouble(reason: string): void}} listener
 * @returns {() => void} stops
 */
export function watchRun(id, { onRun, onGone, onTrouble }) {
  /** @type {EventSource | undefined} */
  let events;
  /** @type {WatchedRun | undefined} */
  let run;
  let retry = 0;
  let attempt = 0;

  function hangUp() {
    attempt++;
    events?.close();
    clearTimeout(retry);
  }

  function stop() {
    hangUp();
    document.removeEventListener("visibilitychange", followVisibility);
  }

  // Over HTTP/1.1 a browser has six connections to a server, so background tabs must not hold one each.
  function followVisibility() {
    if (document.hidden) hangUp();
    else connect();
  }

  /** @param {string} reason */
  function tryAgain(reason) {
    hangUp();
    onTrouble(reason);
    retry = setTimeout(connect, RETRY_MS * (0.5 + Math.random()));
  }

  /** @param {WatchedRun} known @param {Snapshot} snapshot */
  function advance(known, snapshot) {
    const from = snapshot.seconds[0]?.second ?? known.seconds.length;
    if (from > known.seconds.length) return connect();
    run = { ...known, ...snapshot, seconds: [...known.seconds.slice(0, from), ...snapshot.seconds] };
    if (run.state === "finished") stop();
    onRun(run);
  }

  async function connect() {
    hangUp();
    const mine = attempt;
    try {
      const fetched = await fetchRun(id);
      if (mine !== attempt) return;
      if (!fetched) {
        stop();
        return onGone();
      }
      run = { ...fetched, recent: run?.recent };
    } catch (error) {
      if (mine === attempt) tryAgain(format.reason(error));
      return;
    }
    onRun(run);
    if (document.hidden) return;
    events = new EventSource(watchPath(id));
    events.onmessage = ({ data }) => run && advance(run, JSON.parse(data));
    events.onerror = () => tryAgain("The connection is lost.");
  }

  document.addEventListener("visibilitychange", followVisibility);
  connect();
  return stop;
}
