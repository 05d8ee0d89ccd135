/** @import { Picked } from "./picked-files.js" */
/** @import { SuiteUpload } from "../lib/types.js" */

/** Logs go in zips of about this size: a request for each of a thousand would break the server's rate limit. */
const BATCH = { bytes: 24 << 20, files: 100 };

/** Whether the files lie in two or more folders that each have the same two or more sub-folders. @param {Picked[]} files */
export function looksLikeSuite(files) {
  /** @type {Map<string, Set<string>>} */
  const parentsByName = new Map();
  for (const { path } of files) {
    const [, inner, outer] = path.split("/").reverse();
    if (outer) parentsByName.set(inner, (parentsByName.get(inner) ?? new Set()).add(outer));
  }
  return [...parentsByName.values()].filter((parents) => parents.size > 1).length > 1;
}

/** A zip cannot go inside a batch, so it is sent alone. @param {Picked[]} files */
export function batchesOf(files) {
  /** @type {Picked[][]} */
  const batches = [];
  let bytes = Number.POSITIVE_INFINITY;
  for (const picked of files) {
    const isZip = /\.zip$/i.test(picked.path);
    const last = batches.at(-1);
    if (last && !isZip && bytes + picked.file.size <= BATCH.bytes && last.length < BATCH.files) {
      last.push(picked);
      bytes += picked.file.size;
    } else {
      batches.push([picked]);
      bytes = isZip ? Number.POSITIVE_INFINITY : picked.file.size;
    }
  }
  return batches;
}

/**
 * Reports keep their groups, and the first gives the rules. The server arranges the other logs by their folders.
 *
 * @param {SuiteUpload[]} uploads @param {string} title
 */
export function planOf(uploads, title) {
  const reports = uploads.flatMap(({ plan }) => plan ?? []);
  const runs = uploads.flatMap((upload) => upload.runs);
  const groups = reports.flatMap((report) => report.groups ?? []);
  return { title, ...reports[0], groups: runs.length || !groups.length ? [...groups, { runs }] : groups };
}
