/** @import { Picked } from "./picked-files.js" */
import { zipOf } from "./zip.js";

const PLAN = "study.json";
const DERIVED = /^(cleaned\/|charts\/|(runs\.csv|report\.html|test-spec\.txt|figures\.(json|csv)|comparisons\.csv)$)/;

/** Whether the study can be recomputed without it. @param {string} entry */
const isSpare = (entry) => entry !== PLAN && !entry.startsWith("logs/");

/**
 * Turns each unpacked report among the files back into a zip, which the server opens as the study that it was.
 *
 * @param {Picked[]} picked
 * @returns {Promise<{files: Picked[], unrelated: Picked[]}>} unrelated lie in a report's folder and are no part of it
 */
export async function packReports(picked) {
  let files = picked;
  const unrelated = [];
  for (const { file, path } of picked.filter(({ file }) => file.name === PLAN)) {
    const folder = path.slice(0, -PLAN.length);
    const inside = files.filter((each) => each.path.startsWith(folder));
    /** @param {Picked} each */
    const entryOf = (each) => each.path.slice(folder.length);
    const needed = inside.filter((each) => !isSpare(entryOf(each)));
    if (needed.length < 2 || !(await isPlan(file))) continue;
    unrelated.push(...inside.filter((each) => isSpare(entryOf(each)) && !DERIVED.test(entryOf(each))));
    const name = folder.slice(0, -1) || "report";
    const zip = await zipOf(needed.map((each) => ({ file: each.file, path: entryOf(each) })));
    files = [...files.filter((each) => !inside.includes(each)), { file: new File([zip], name), path: name }];
  }
  return { files, unrelated };
}

/** Another program may have a file of that name. @param {File} file */
async function isPlan(file) {
  try {
    return Array.isArray(JSON.parse(await file.text()).groups);
  } catch {
    return false;
  }
}
