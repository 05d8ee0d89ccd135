/**
 * A study that this browser made. Its token, the right to change it, is kept nowhere else.
 *
 * @typedef {object} OwnStudy
 * @property {string} id
 * @property {string} token
 * @property {string} title
 * @property {string} changedAt
 * @property {{id: string, token: string}[]} uploads the runs that its logs became, which are deleted with it
 */

// One key for each study, so that two tabs never overwrite each other's list.
const PREFIX = "frametail.study.";

/** @param {string} id @returns {OwnStudy | undefined} */
export function ownStudy(id) {
  try {
    const study = JSON.parse(localStorage[PREFIX + id]);
    const isWhole = [study.id, study.token, study.title, study.changedAt].every((field) => typeof field === "string");
    return isWhole && Array.isArray(study.uploads) ? study : undefined;
  } catch {
    return undefined;
  }
}

/** Latest first. */
export function ownStudies() {
  try {
    return Object.keys(localStorage)
      .flatMap((key) => (key.startsWith(PREFIX) && ownStudy(key.slice(PREFIX.length))) || [])
      .sort((a, b) => b.changedAt.localeCompare(a.changedAt));
  } catch {
    return [];
  }
}

/** @param {OwnStudy} study @returns {boolean} false if storage is blocked or full */
export function rememberStudy(study) {
  try {
    localStorage.setItem(PREFIX + study.id, JSON.stringify(study));
    return true;
  } catch {
    return false;
  }
}

/** @param {string} id */
export function forgetStudy(id) {
  if (ownStudy(id)) localStorage.removeItem(PREFIX + id);
}
