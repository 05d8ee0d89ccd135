/** @import { Choice, Study } from "../lib/types.js" */

import { titleOf } from "../findings/wording.js";
import { deleteRun } from "../lib/api.js";
import { isTemporary } from "../lib/request.js";
import { createStore } from "../lib/storage.js";
import { deleteStudy } from "./api.js";

const RETRY_MS = 15_000;

/**
 * A study that this browser made. Its token, the right to change it, is kept nowhere else.
 *
 * @typedef {object} OwnStudy
 * @property {string} id
 * @property {string} token
 * @property {string} title
 * @property {string} changedAt
 * @property {string} [revision] tells other tabs that they are behind
 * @property {Upload[]} uploads the runs that its logs became, which are deleted with it
 *
 * @typedef {{id: string, token: string, file?: string, index?: number, choices?: Choice[]}} Upload
 * Its choices name the user's other programs, so they are kept here and not in the study, which can be shared.
 */

/** @type {ReturnType<typeof createStore<OwnStudy>>} */
const store = createStore(
  "frametail.study.",
  ({ id, token, title, changedAt, uploads }) =>
    [id, token, title, changedAt].every((field) => typeof field === "string") && Array.isArray(uploads),
);

export const ownStudy = store.get;

export const ownStudies = store.all;

/** Those of this page, and those that other tabs made. @param {string} id @param {OwnStudy["uploads"]} uploads */
const allUploads = (id, uploads) => [
  ...new Map([...(ownStudy(id)?.uploads ?? []), ...uploads].map((upload) => [upload.id, upload])).values(),
];

/**
 * Deletes the uploads of a study that is not on the server, and only then the record that holds their tokens.
 *
 * @param {string} id @param {OwnStudy["uploads"]} uploads
 */
export async function discardStudy(id, uploads = []) {
  for (const upload of allUploads(id, uploads)) await deleteRun(upload.id, upload.token);
  store.remove(id);
}

export const onStudyChangedElsewhere = store.onChange;

/** The tokens of the study on this page, and of its uploads. */
export class Ownership {
  id = "";
  token = "";
  /** @type {OwnStudy["uploads"]} */
  uploads = [];
  /** Whether the tokens will outlast this page. */
  remembered = true;

  /** @param {Study} study */
  open(study) {
    const own = ownStudy(study.id);
    Object.assign(this, { id: study.id, token: own?.token ?? "", uploads: own?.uploads ?? [] });
    if (study.token) this.remember(study);
  }

  /** @param {Study} study */
  remember(study) {
    const { id, token = this.token, revision } = study;
    Object.assign(this, { id, token, uploads: allUploads(id, this.uploads) });
    const changedAt = new Date().toISOString();
    this.remembered = store.set(id, { id, token, title: titleOf(study), changedAt, revision, uploads: this.uploads });
  }

  async delete() {
    await deleteStudy(this.id, this.token);
    await discardStudy(this.id, this.uploads);
    this.uploads = [];
  }

  /** Keeps trying while the server is away. */
  discardUploads(id = this.id, uploads = this.uploads.splice(0)) {
    discardStudy(id, uploads).catch((error) => {
      if (isTemporary(error)) setTimeout(() => this.discardUploads(id, uploads), RETRY_MS);
    });
  }
}
