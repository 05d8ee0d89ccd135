import { deleteRun, fetchRun } from "./api.js";
import { confirmAction } from "./confirm.js";
import { createStore } from "./storage.js";

/**
 * A run that this browser made. Its token, the right to delete it, is kept nowhere else.
 *
 * @typedef {object} OwnRun
 * @property {string} id
 * @property {string} token
 * @property {string} startedAt
 * @property {string} stress
 * @property {string} duration
 * @property {import("../sdk/types.js").Stats} [stats] absent until the page knows that the run has finished
 */

/** @type {ReturnType<typeof createStore<OwnRun>>} */
const store = createStore("frametail.run.", (run) =>
  [run.id, run.token, run.startedAt, run.stress].every((field) => typeof field === "string"),
);

/** Newest first. */
export const ownRuns = () => store.all().sort((a, b) => b.startedAt.localeCompare(a.startedAt));

export const ownRun = store.get;

/** @param {OwnRun} run */
export const remember = (run) => store.set(run.id, run);

export const forget = store.remove;

/**
 * Calls back whenever a run may have been deleted behind this page's back: by another tab, or by anyone while this
 * one was hidden or in the back/forward cache.
 *
 * @param {() => void} listener
 */
export function onRunsChangedElsewhere(listener) {
  store.onChange(listener);
  document.addEventListener("visibilitychange", () => document.hidden || listener());
}

/** Asks the server, and forgets a run that it no longer has. No answer counts as no. @param {string} id */
export async function isDeleted(id) {
  const isGone = (await fetchRun(id).catch(() => {})) === null;
  if (isGone) forget(id);
  return isGone;
}

/**
 * Asks, then deletes a run of this browser from the server and from its list.
 *
 * @param {{id: string, token: string}} run
 * @returns {Promise<boolean>} false if the user declined
 */
export async function deleteOwnRun({ id, token }) {
  const text =
    "Its frames are removed from the server, also from studies, and its link stops working. This cannot be undone.";
  if (!(await confirmAction({ title: "Delete this run?", text, action: "Delete" }))) return false;
  await deleteRun(id, token);
  forget(id);
  return true;
}
