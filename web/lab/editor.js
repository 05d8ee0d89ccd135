/** @import { GroupFindings, PlannedGroup, PlannedRun, RunFindings, Study } from "../lib/types.js" */

import { runInGroup, titleOf } from "../findings/wording.js";
import { Ownership } from "./own-studies.js";
import { Saver } from "./saver.js";

/**
 * Builds its controls from the plan, and returns what fills in the figures after each answer.
 *
 * @typedef {(root: HTMLElement, editor: Editor) => (study: Study) => void} View
 */

/**
 * The plan as the user has it, and what the server last made of it. Controls change the plan's objects in place, so a
 * field keeps its caret while answers arrive.
 *
 * Events: `layout` when controls must be rebuilt, `figures` after an answer, `select`, `status`, and `deleted`,
 * after which there are no others.
 */
export class Editor extends EventTarget {
  /** @type {Study | undefined} */
  study;
  /** The last change, if it was one to offer Undo for. @type {{description: string, undo: () => void} | undefined} */
  undoable;
  owner = new Ownership();
  saver = new Saver(this.owner, {
    onStatus: () => this.#emit("status"),
    onStored: (study) => this.owner.remember(study),
    onFigures: (study) => {
      const isFirst = !this.study;
      this.#keep(study);
      this.#emit(isFirst ? "layout" : "figures");
    },
    onReplaced: (study, before) => {
      const place = before.groups.flatMap((group) => group.runs).indexOf(/** @type {PlannedRun} */ (this.#selected));
      this.#selected = this.runs[place];
      if (study) this.#keep(study);
      else this.owner.discardUploads();
      this.undoable = undefined;
      this.#emit("layout", "status");
    },
    onDeleted: () => {
      this.undoable = undefined;
      this.owner.discardUploads();
      this.#emit("deleted");
    },
  });

  /** @type {PlannedRun | undefined} */
  #selected;
  /** @type {WeakMap<PlannedRun, {result: RunFindings, address: string}>} */
  #runs = new WeakMap();
  /** @type {WeakMap<PlannedGroup, GroupFindings>} */
  #groups = new WeakMap();

  get id() {
    return this.owner.id;
  }

  get plan() {
    return this.saver.root.plan;
  }

  get title() {
    return this.study ? titleOf({ ...this.study, plan: this.plan }) : this.plan.title || "New study";
  }

  /** Whether the page shows one log's diagnosis, without the tools for a comparison. */
  get isOneLog() {
    const [run, another] = this.runs;
    const isUntrimmed = run?.scene.startSeconds === 0 && run.scene.endSeconds === null;
    const wantsTools = new URLSearchParams(location.search).get("view") === "study";
    return isUntrimmed && !another && this.plan.groups.length === 1 && !wantsTools;
  }

  get editable() {
    return this.study?.mayChange ?? (!this.id || Boolean(this.owner.token));
  }

  get unsaved() {
    return this.saver.unsaved;
  }

  get runs() {
    return this.plan.groups.flatMap((group) => group.runs);
  }

  /** @returns {PlannedRun | undefined} */
  get selected() {
    return this.runs.find((run) => run === this.#selected) ?? this.runs[0];
  }

  /** @param {PlannedRun} run */
  select(run) {
    this.#selected = run;
    this.#emit("select");
  }

  /** @param {PlannedRun} run */
  resultOf = (run) => this.#runs.get(run)?.result;

  /** @param {PlannedRun} run */
  nameOf = (run) => {
    const [group, result] = [this.plan.groups.find((each) => each.runs.includes(run)), this.resultOf(run)];
    return group && result ? runInGroup(group, result) : "Reading…";
  };

  /** @param {PlannedGroup} group */
  poolOf = (group) => this.#groups.get(group);

  /** The server's name for a run, which is known only while both hold the same plan. @param {PlannedRun} run */
  addressOf = (run) => (this.unsaved ? undefined : this.#runs.get(run)?.address);

  /**
   * Gives nothing while the plan is unsaved, since the answer could be about another run.
   *
   * @template Answer
   * @param {PlannedRun} run @param {(address: string) => Promise<Answer>} ask
   */
  async askAbout(run, ask) {
    const address = this.addressOf(run);
    if (!address) return undefined;
    const answer = ask(address);
    await answer.catch(() => {});
    return address === this.addressOf(run) ? answer : undefined;
  }

  /** @param {Study} study */
  open(study) {
    this.owner.open(study);
    this.saver.adopt(study);
  }

  /** Call after changing a value of the plan. */
  changed = () => {
    this.#record();
    this.#emit("status");
  };

  /** Call after adding, moving or removing part of the plan. */
  rearranged = () => {
    this.#record();
    this.#emit("layout", "status");
  };

  /** Makes a change that the user may not have meant. @param {string} description @param {() => void} change */
  undoably(description, change) {
    const { selected } = this;
    change();
    const revert = this.#record();
    const undo = () => {
      revert();
      this.#selected = selected;
      this.rearranged();
    };
    this.undoable = { description, undo };
    this.#emit("layout", "status");
  }

  forgetUndo() {
    this.undoable = undefined;
    this.#emit("status");
  }

  #record() {
    this.undoable = undefined;
    // An upload that was under way has arrived.
    if (this.saver.deleted) this.owner.discardUploads();
    return this.saver.record();
  }

  /** @param {Study} study the answer to the present plan */
  #keep(study) {
    this.study = study;
    this.plan.groups.forEach((group, g) => {
      const pool = study.findings.groups[g];
      this.#groups.set(group, pool);
      for (const [r, run] of group.runs.entries()) this.#runs.set(run, { result: pool.runs[r], address: `${g}.${r}` });
    });
  }

  /** @param {...string} types */
  #emit(...types) {
    if (this.saver.deleted) return;
    for (const type of types) this.dispatchEvent(new Event(type));
  }
}
