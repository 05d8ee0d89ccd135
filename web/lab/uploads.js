/** @import { Imported, PlannedGroup, ReadOptions } from "../lib/types.js" */
/** @import { Editor } from "./editor.js" */
/** @import { Picked } from "../upload/picked-files.js" */

import { counted } from "../findings/wording.js";
import { deleteRun } from "../lib/api.js";
import { button, byId, el, setText } from "../lib/dom.js";
import { note } from "../lib/fields.js";
import * as format from "../lib/format.js";
import { isTemporary, RequestError } from "../lib/request.js";
import { folderNamer, naturalOrder } from "../upload/picked-files.js";
import { columnsOf, refusalView } from "../upload/refusal.js";
import { packReports } from "../upload/report-folders.js";
import { isUnreadable, settlingOptions } from "../upload/send.js";
import { fetchBaseline, uploadLog } from "./api.js";
import { addGroup, newRun } from "./plan.js";

const ZIP = /\.zip$/i;
/** The server's limits for a study. */
const MOST_GROUPS = 20;
const MOST_RUNS = 200;
const NOTHING_TO_COMPARE =
  "It has sensors and no frames, so it cannot be compared. Drop it alone on an empty lab to read it.";

/**
 * @typedef {object} Grouping
 * @property {(path: string) => PlannedGroup} groupFor adds the group if need be
 * @property {(paths: string[]) => string[]} newGroupNames
 */

/** @typedef {Picked & Grouping & {row: HTMLElement, read: ReadOptions, alone: boolean, header?: string}} Job */

/**
 * Sends logs one at a time, and adds their runs to the study. A row stays for each file that was not added.
 *
 * @param {Editor} editor
 */
export function createUploads(editor) {
  const list = byId("uploads");
  const status = byId("progress");
  /** @type {Job[]} */
  const queue = [];
  /** @type {Set<Job>} */
  const refused = new Set();
  const tally = { added: 0, skipped: 0 };

  /** @param {Job[]} jobs */
  async function enqueue(jobs) {
    for (const job of jobs) {
      refused.delete(job);
      job.row.replaceChildren(el("span", {}, job.path), note("Waiting"));
    }
    status.focus({ preventScroll: true });
    const idle = !queue.length;
    queue.push(...jobs);
    if (!idle) return;
    Object.assign(tally, { added: 0, skipped: 0 });
    for (; queue.length; queue.shift()) {
      setText(status, `Uploading. ${counted(queue.length, "file")} to go.`);
      await send(queue[0]);
    }
    await showOutcome();
  }

  /** Runs count as added only once the study holds them. */
  async function showOutcome() {
    const runs = counted(tally.added, "run");
    if (tally.added) {
      setText(status, "Saving…");
      await statusWhen(() => !editor.unsaved || Boolean(editor.saver.failure));
    }
    if (queue.length) return;
    const skipped = tally.skipped ? `, ${counted(tally.skipped, "file")} skipped` : "";
    const waiting = refused.size ? `, ${counted(refused.size, "file")} refused` : "";
    const isPending = tally.added > 0 && editor.unsaved;
    const outcome = `${runs} ${isPending ? "uploaded but not yet saved" : "added"}${skipped}${waiting}.`;
    // One log's diagnosis says well enough that it has arrived.
    setText(status, editor.isOneLog && !(isPending || skipped || waiting || list.childElementCount) ? "" : outcome);
    // After the next save or an Undo, the study itself shows what it holds.
    if (isPending) statusWhen(() => !editor.unsaved).then(() => status.textContent === outcome && setText(status, ""));
  }

  /** @param {() => boolean} holds @returns {Promise<void>} */
  function statusWhen(holds) {
    return new Promise((resolve) => {
      const check = () => (holds() ? resolve() : editor.addEventListener("status", check, { once: true }));
      check();
    });
  }

  /** @param {Job} job */
  async function send(job) {
    const bar = el("progress", { value: "0", "aria-label": `Upload of ${job.path}` });
    job.row.replaceChildren(el("span", {}, job.path), bar);
    try {
      const imported = await uploadLog(job.file, job.read, (share) => {
        if (share < 1) bar.value = share;
        else bar.removeAttribute("value");
      });
      const excess = excessOf(job, imported);
      const isUseless =
        !imported.plan && imported.runs.every(({ raw }) => !raw.frames) && (!job.alone || editor.runs.length > 0);
      if (excess || isUseless) {
        for (const { id, token } of imported.runs) await deleteRun(id, token);
        throw excess
          ? new RequestError(413, { detail: excess })
          : new RequestError(422, { detail: NOTHING_TO_COMPARE });
      }
      await add(job, imported);
      for (const { name, reason } of imported.skipped) skip(name, reason);
    } catch (error) {
      if (job.alone || !isUnreadable(error) || settlingOptions(error).length) return refuse(job, error);
      skip(job.path, format.reason(error));
    }
    job.row.remove();
  }

  /** A zip of several logs stands for a folder. @param {Job} job @param {Imported["runs"]} runs */
  function placed(job, runs) {
    const isFolder = runs.length > 1 && ZIP.test(job.path);
    return runs
      .map((run) => ({ ...run, path: isFolder ? `${job.path.replace(ZIP, "")}/${run.name}` : job.path }))
      .sort((a, b) => naturalOrder.compare(a.path, b.path));
  }

  /** Why the study has no room for an upload, or "". @param {Job} job @param {Imported} imported */
  function excessOf(job, { runs, plan }) {
    if (plan && !editor.runs.length) return "";
    const newGroups = plan?.groups.length ?? job.newGroupNames(placed(job, runs).map(({ path }) => path)).length;
    const groups = editor.plan.groups.length + newGroups;
    const total = editor.runs.length + runs.length;
    if (total > MOST_RUNS) return `A study has at most ${MOST_RUNS} runs, and this would make ${total}.`;
    if (groups <= MOST_GROUPS) return "";
    return `A study has at most ${MOST_GROUPS} groups, and this would make ${groups}, since each folder becomes one.`;
  }

  /** @param {Job} job @param {Imported} imported */
  async function add(job, { runs, plan }) {
    const logs = plan ? [] : placed(job, runs);
    const newNames = job.newGroupNames(logs.map(({ path }) => path));
    const baseline = await baselineAmong(newNames);
    editor.owner.uploads.push(
      ...runs.map(({ id, token, file, index, choices }) => ({ id, token, file, index, choices })),
    );
    tally.added += runs.length;
    if (plan && !editor.runs.length) editor.saver.root.plan = plan;
    else if (plan) {
      editor.plan.groups.push(...plan.groups);
      list.append(el("li", {}, note(`The groups of ${job.path} were added under this study's rules.`)));
    } else {
      for (const { path, file, index } of logs) job.groupFor(path).runs.push(newRun(file, index, job.read));
      const { groups } = editor.plan;
      const place = groups.findIndex(({ name }) => name === baseline && newNames.includes(name));
      if (place > 0) groups.unshift(...groups.splice(place, 1));
    }
    editor.rearranged();
  }

  /** Without the server's answer, the groups stay in the order of their arrival. @param {string[]} newNames */
  async function baselineAmong(newNames) {
    const names = [...editor.plan.groups.map(({ name }) => name), ...newNames];
    return newNames.some(Boolean) && names.length > 1 ? fetchBaseline(names).catch(() => "") : "";
  }

  /** @param {string} name @param {string} reason */
  function skip(name, reason) {
    tally.skipped++;
    byId("skipped").hidden = false;
    byId("skipped-files").append(el("li", {}, el("span", {}, name), note(reason)));
  }

  /** @param {Job} job @param {unknown} error */
  function refuse(job, error) {
    const unreadable = isUnreadable(error);
    job.header = columnsOf(error)
      .map(({ name }) => name)
      .join();
    /** @param {Job[]} jobs */
    function retry(jobs) {
      for (const other of jobs) if (other !== job) other.read = { ...job.read };
      enqueue(jobs);
    }
    // Tables with the same columns come from the same tool, so one answer serves them all.
    const retryAlike = () => retry(job.header ? [...refused].filter(({ header }) => header === job.header) : [job]);
    function dismiss() {
      refused.delete(job);
      job.row.remove();
      status.focus();
    }
    const actions = el(
      "div",
      { class: "toolbar" },
      unreadable || isTemporary(error) ? button("Try again", () => enqueue([job])) : "",
      unreadable && refused.size ? button("Try all refused files this way", () => retry([...refused])) : "",
      button("Dismiss", dismiss),
    );
    refused.add(job);
    job.row.replaceChildren(
      el("div", { class: "refused" }, el("strong", {}, job.path), ...refusalView(error, job.read, retryAlike), actions),
    );
  }

  // The editor takes back the upload that is under way when it arrives.
  editor.addEventListener("deleted", () => queue.splice(1));
  addEventListener("beforeunload", (event) => queue.length && event.preventDefault());

  /** @param {Picked[]} files @param {PlannedGroup | undefined} target @returns {Grouping} */
  function groupingOf(files, target) {
    /** @type {Map<string, PlannedGroup>} */
    const groups = new Map();
    const folderOf = folderNamer(files);
    /** @param {string} folder */
    const existing = (folder) => editor.plan.groups.find((group) => group === (target ?? groups.get(folder)));
    return {
      groupFor(path) {
        const folder = folderOf(path);
        const group = existing(folder) ?? addGroup(editor.plan, folder);
        groups.set(folder, group);
        return group;
      },
      newGroupNames: (paths) => [...new Set(paths.map(folderOf).filter((folder) => !existing(folder)))],
    };
  }

  /** @param {Picked[]} picked @param {PlannedGroup | undefined} target with none, folders decide, and loose files share a new group */
  return async (picked, target) => {
    scrollTo({ top: 0 });
    setText(status, "Reading…");
    try {
      const { files, unrelated } = await packReports(picked);
      const grouping = groupingOf(files, target);
      const jobs = files.map((each) => ({ ...each, ...grouping, row: el("li"), read: {}, alone: files.length === 1 }));
      list.append(...jobs.map((job) => job.row));
      enqueue(jobs);
      for (const { path } of unrelated) skip(path, "It is no part of the report that it lies in.");
    } catch (error) {
      setText(status, `The folder could not be read. ${format.reason(error)}`);
    }
  };
}
