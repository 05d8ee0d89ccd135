/** @import { Plan, PlannedRun, Study } from "../lib/types.js" */
/** @import { Change } from "./changes.js" */

import * as format from "../lib/format.js";
import { hasStatus, isTemporary } from "../lib/request.js";
import { createStudy, fetchStudy, saveStudy } from "./api.js";
import { ChangeLog, withoutOverwritten } from "./changes.js";

const DEBOUNCE_MS = 250;
const FIRST_RETRY_MS = 1000;
const LAST_RETRY_MS = 15_000;

/**
 * @typedef {{json: string, runsByGroup: PlannedRun[][], changes: number}} Submission
 *
 * @typedef {object} Listener
 * @property {() => void} onStatus
 * @property {(study: Study) => void} onStored the server holds this, though the plan here may be newer
 * @property {(study: Study) => void} onFigures the answer to the present plan
 * @property {(study: Study | undefined, before: Plan) => void} onReplaced the plan is the stored one again, or empty
 * @property {() => void} onDeleted
 */

/** The server copies a stored run into a log, and its tags into conditions. @param {PlannedRun} run @param {PlannedRun} stored */
function takeRewrite(run, { file, conditions }) {
  if (run.file === file) return;
  run.file = file;
  Object.assign(run.conditions, { ...conditions, ...run.conditions });
}

/** Saves a plan as it is edited in place. One save is under way at a time, so the newest plan is stored last. */
export class Saver {
  /** @type {{plan: Plan}} */
  root = { plan: { title: "", conditions: {}, groups: [] } };
  /** @type {{reason: string, retrying: boolean, conflict: boolean} | undefined} */
  failure;
  deleted = false;

  #owner;
  #listener;
  #changes = new ChangeLog(this.root);
  /** The changes still to be tried one by one, while refused ones are being undone. @type {Change[] | undefined} */
  #toReplay;
  /** It may have been stored, so it is sent again before a newer plan. @type {Submission | undefined} */
  #unanswered;
  /** What the server holds, even if that answer was too old to show. @type {Study | undefined} */
  #stored;
  /** @type {Promise<void> | undefined} */
  #saving;
  #timer = 0;
  #retryMs = FIRST_RETRY_MS;

  /** @param {{token: string}} owner @param {Listener} listener */
  constructor(owner, listener) {
    this.#owner = owner;
    this.#listener = listener;
  }

  get unsaved() {
    return this.#changes.length > 0 && !this.deleted;
  }

  /** Call after each change. @returns {() => void} reverts it, which is a change too */
  record() {
    this.#saveIn(DEBOUNCE_MS);
    return this.#changes.record();
  }

  /** Drops the plan for that of a stored study. @param {Study} study */
  adopt(study) {
    const before = this.root.plan;
    this.#stored = study;
    this.root.plan = structuredClone(study.plan);
    this.#changes = new ChangeLog(this.root);
    this.failure = undefined;
    this.#listener.onReplaced(study, before);
  }

  /** Takes back the changes that the server refuses, and keeps the others, by saving them one at a time. */
  async undoRefused() {
    while (this.#saving) await this.#saving;
    if (!this.failure || this.failure.retrying || this.failure.conflict) return;
    const changes = withoutOverwritten(this.#changes.rewind());
    this.#toReplay = changes.length > 1 ? changes : [];
    this.#replayNext();
  }

  /** Ends a conflict by storing this page's plan over the other. */
  async overwrite() {
    const study = await this.#fetch();
    if (!study) return;
    this.#stored = study;
    this.save();
  }

  /** Ends a conflict by dropping this page's unsaved changes. */
  async reload() {
    const study = await this.#fetch();
    if (study && !this.#saving) this.adopt(study);
  }

  /** Takes over what was changed elsewhere, unless there are changes here, which will then meet a conflict. */
  async refresh() {
    const known = this.#stored;
    const study = await this.#fetch();
    if (study && study.revision !== known?.revision && this.#stored === known && !this.unsaved) this.adopt(study);
  }

  save() {
    clearTimeout(this.#timer);
    if (!this.#saving && this.unsaved) this.#saving = this.#send();
  }

  markDeleted() {
    this.failure = undefined;
    this.#listener.onDeleted();
    this.deleted = true;
  }

  async #send() {
    const sent = this.#unanswered ?? {
      json: JSON.stringify(this.root.plan),
      runsByGroup: this.root.plan.groups.map((group) => [...group.runs]),
      changes: this.#changes.length,
    };
    this.#unanswered = undefined;
    const saving = this.#stored ? saveStudy(this.#stored, this.#owner.token, sent.json) : createStudy(sent.json);
    const handleAnswer = await saving.then(
      (study) => () => this.#accept(study, sent),
      (error) => () => this.#fail(error, sent),
    );
    this.#saving = undefined;
    if (!this.deleted) handleAnswer();
    this.#listener.onStatus();
  }

  /** @param {Study} study @param {Submission} sent */
  #accept(study, sent) {
    this.#stored = study;
    this.#changes.markSaved(sent.changes);
    this.failure = undefined;
    this.#retryMs = FIRST_RETRY_MS;
    this.#listener.onStored(study);
    if (this.#toReplay) return this.#replayNext();
    sent.runsByGroup.forEach((runs, g) => {
      for (const [r, run] of runs.entries()) takeRewrite(run, study.plan.groups[g].runs[r]);
    });
    if (this.unsaved) return this.#saveIn(DEBOUNCE_MS);
    this.root.plan.method ??= { ...study.findings.method };
    this.#changes = new ChangeLog(this.root);
    this.#listener.onFigures(study);
  }

  /** @param {unknown} error @param {Submission} sent */
  #fail(error, sent) {
    if (this.#stored && hasStatus(error, 404)) return this.markDeleted();
    const failure = { reason: format.reason(error), retrying: isTemporary(error), conflict: hasStatus(error, 412) };
    if (this.#toReplay && !failure.retrying && !failure.conflict) return this.#replayNext(sent.changes);
    this.failure = failure;
    if (failure.conflict) {
      for (const change of this.#toReplay ?? []) this.#changes.replay(change);
      this.#toReplay = undefined;
    }
    if (hasStatus(error, 0, 502, 504)) this.#unanswered = sent;
    // The tokens of new uploads are kept even so.
    if (this.#stored) this.#listener.onStored(this.#stored);
    if (failure.retrying) {
      this.#saveIn(this.#retryMs);
      this.#retryMs = Math.min(2 * this.#retryMs, LAST_RETRY_MS);
    } else if (this.#changes.length > sent.changes) this.#saveIn(DEBOUNCE_MS);
  }

  /** @param {number} refused how many of the unsaved changes; the others were made meanwhile, and wait their turn */
  #replayNext(refused = 0) {
    const waiting = [...(this.#toReplay ?? []), ...this.#changes.rewind().slice(refused)];
    const next = waiting.findIndex((change) => this.#changes.replay(change));
    this.#toReplay = next < 0 ? undefined : waiting.slice(next + 1);
    this.failure = undefined;
    if (this.#toReplay) this.save();
    else if (this.#stored) this.adopt(this.#stored);
    else this.#listener.onReplaced(undefined, this.root.plan);
    this.#listener.onStatus();
  }

  /** Any failure but a deletion is left for the next save to report. */
  async #fetch() {
    if (!this.#stored || this.deleted) return undefined;
    return fetchStudy(this.#stored.id).catch((error) => {
      if (hasStatus(error, 404)) this.markDeleted();
      else if (this.failure?.conflict) this.save();
      return undefined;
    });
  }

  /** @param {number} delayMs */
  #saveIn(delayMs) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.save(), delayMs);
  }
}
