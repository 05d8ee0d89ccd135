/** @import { Picked } from "./picked-files.js" */
/** @import { ReadOptions, Suite, SuiteUpload } from "../lib/types.js" */

import { counted } from "../findings/wording.js";
import { button, el } from "../lib/dom.js";
import { createSuite, ownSuites, SUITES } from "../lib/suites.js";
import { choicesOf, refusalView } from "./refusal.js";
import { packReports } from "./report-folders.js";
import { settlingOptions, uploadFile } from "./send.js";
import { zipOf } from "./zip.js";

/** Logs go in zips of about this size: a request for each of a thousand would break the server's rate limit. */
const BATCH = { bytes: 24 << 20, files: 100 };
const LONGEST_TITLE = 200;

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

/** Among other files a zip's name is a level, which the server takes it for if it has a folder. @param {Picked} picked */
const asLevel = ({ file, path }) => ({ file, path: /^[^/]+\.zip$/i.test(path) ? `./${path}` : path });

/** @param {Picked[]} batch @param {ReadOptions} read @param {(share: number) => void} onProgress @returns {Promise<SuiteUpload>} */
async function send(batch, read, onProgress) {
  const [{ file, path }] = batch;
  const body = batch.length === 1 ? new File([file], path) : new File([await zipOf(batch)], "logs.zip");
  return uploadFile(`${SUITES}/logs`, body, read, onProgress);
}

/**
 * Uploads a suite's files and makes the suite. Progress and questions go into `panel`. After a failure it goes on from
 * where it was.
 *
 * @param {Picked[]} picked @param {HTMLElement} panel
 * @returns {Promise<Suite | null>} null if the user gave up
 */
export async function uploadSuite(picked, panel) {
  const progress = el("progress", { max: `${picked.length}`, value: "0", "aria-label": "Upload" });
  /** @param {string} text */
  const say = (text) => panel.replaceChildren(el("p", { role: "status" }, text), progress);
  /** @type {ReadOptions} */
  const read = {};
  /** @type {string | null} */
  let layout = null;
  /** Answers the question on show. @type {(value: string) => void} */
  let answer;

  /** @param {Node[]} question @param {string[][]} answers each a value and its name @returns {Promise<string>} "" for Cancel */
  const ask = (question, answers) =>
    new Promise((resolve) => {
      answer = resolve;
      const buttons = [...answers, ["", "Cancel"]].map(([value, name]) => button(name, () => resolve(value)));
      panel.replaceChildren(...question, el("div", { class: "actions" }, ...buttons));
      buttons[0].focus();
    });

  /** @template T @param {() => Promise<T>} step @param {boolean} readsLogs @returns {Promise<T | null>} */
  async function untilDone(step, readsLogs) {
    for (;;) {
      try {
        return await step();
      } catch (error) {
        if (settlingOptions(error).includes("layout")) {
          layout = await ask(
            [el("p", {}, "The logs do not tell what their folders stand for. Which is right?")],
            choicesOf(error).map(({ label, options }) => [options.layout, label]),
          );
          if (!layout) return null;
        } else {
          const question = refusalView(error, readsLogs ? read : null, () => answer("again"));
          if (!(await ask(question, [["again", "Try again"]]))) return null;
        }
      }
    }
  }

  async function uploadAll() {
    say("Reading…");
    const packed = await untilDone(() => packReports(picked), false);
    if (!packed) return null;
    const files = packed.files.length > 1 ? packed.files.map(asLevel) : packed.files;
    progress.max = files.length;
    /** @type {SuiteUpload[]} */
    const uploads = [];
    let done = 0;
    for (const batch of batchesOf(files)) {
      const upload = await untilDone(() => {
        say(`Uploading. ${counted(files.length - done, "file")} to go.`);
        return send(batch, read, (share) => progress.setAttribute("value", `${done + share * batch.length}`));
      }, true);
      if (!upload) return null;
      uploads.push(upload);
      done += batch.length;
    }
    return uploads;
  }

  /** @param {SuiteUpload[]} uploads */
  async function create(uploads) {
    const suite = await untilDone(() => {
      progress.removeAttribute("value");
      say("Comparing the runs…");
      return createSuite(planOf(uploads, titleOf(picked)), layout);
    }, false);
    if (!suite?.token) return null;
    const skipped = [...uploads, suite].flatMap((answer) => answer.skipped ?? []).map(({ reason }) => reason);
    const { id, token, plan } = suite;
    ownSuites.set(id, { id, token, title: plan.title, changedAt: new Date().toISOString(), skipped });
    return suite;
  }

  /** @param {Event} event */
  const confirmLeaving = (event) => event.preventDefault();
  addEventListener("beforeunload", confirmLeaving);
  panel.hidden = false;
  const uploads = await uploadAll();
  const suite = uploads && (await create(uploads));
  panel.hidden = true;
  removeEventListener("beforeunload", confirmLeaving);
  return suite;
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

/** The dropped folder's or zip's name. @param {Picked[]} files */
function titleOf(files) {
  const tops = new Set(files.map(({ path }) => path.split("/")[0].replace(/\.zip$/i, "")));
  return tops.size === 1 ? [...[...tops][0]].slice(0, LONGEST_TITLE).join("") : "Suite";
}
