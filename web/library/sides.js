/** @import { LibraryRun } from "../lib/types.js" */

/** These say nothing of how a run was made, or repeat its game. */
const NOT_SETUP = ["comment", "application"];

/**
 * Sorts runs into the sides of a study, the oldest first. Runs with the same labels are one side, named for those in
 * which the sides differ. If all have the same, their days tell them apart, or else each is a side.
 *
 * @param {Pick<LibraryRun, "id" | "label" | "labels" | "capturedAt">[]} ticked
 */
export function sidesOf(ticked) {
  const runs = [...ticked].sort((a, b) => Date.parse(a.capturedAt) - Date.parse(b.capturedAt));
  /** @param {(run: (typeof runs)[number]) => string | undefined} nameOf */
  const differs = (nameOf) => new Set(runs.map(nameOf)).size > 1;
  const keys = [...new Set(runs.flatMap(({ labels }) => Object.keys(labels)))].filter(
    (key) => !NOT_SETUP.includes(key) && differs(({ labels }) => labels[key]),
  );
  /** @type {((run: (typeof runs)[number]) => string)[]} */
  const namings = [
    ({ labels }) => keys.map((key) => labels[key] ?? `no ${key}`).join(", "),
    ({ capturedAt }) => new Date(capturedAt).toLocaleDateString("en-US", { dateStyle: "medium" }),
    ({ label }) => label ?? "",
  ];
  const nameOf = namings.find(differs) ?? (({ id }) => id.slice(0, 8));
  return [...new Set(runs.map(nameOf))].map((name) => ({
    name: [...name].slice(0, 200).join(""),
    ids: runs.filter((run) => nameOf(run) === name).map(({ id }) => id),
  }));
}
