/** @import { Picked } from "./picked-files.js" */
/** @import { ReadOptions, Suite, SuiteUpload } from "../lib/types.js" */

import { counted } from "../findings/wording.js";
import { IS_LOOPBACK } from "../lib/clipboard.js";
import { button, el } from "../lib/dom.js";
import { createSuite, ownSuites, SUITES } from "../lib/suites.js";
import { fileToSend } from "./program-names.js";
import { choicesOf, refusalView } from "./refusal.js";
import { packReports } from "./report-folders.js";
import { settlingOptions, uploadFile } from "./send.js";
import { batchesOf, planOf } from "./suite-files.js";
import { zipOf } from "./zip.js";

const LONGEST_TITLE = 200;

/** Among other files a zip's name is a level, which the server takes it for if it has a folder. @param {Picked} picked */
const asLevel = ({ file, path }) => ({ file, path: /^[^/]+\.zip$/i.test(path) ? `./${path}` : path });

/** Once they are in a zip, recordings would go with their programs' names unasked. @param {Picked[]} batch */
const toSend = async (batch) =>
  IS_LOOPBACK ? batch : Promise.all(batch.map(async ({ file, path }) => ({ file: await fileToSend(file), path })));

/** @param {Picked[]} batch @param {ReadOptions} read @param {(share: number) => void} onProgress @returns {Promise<SuiteUpload>} */
async function send(batch, read, onProgress) {
  const [{ file, path }] = batch;
  const body = batch.length === 1 ? new File([file], path) : new File([await zipOf(await toSend(batch))], "logs.zip");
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

/** The dropped folder's or zip's name. @param {Picked[]} files */
function titleOf(files) {
  const tops = new Set(files.map(({ path }) => path.split("/")[0].replace(/\.zip$/i, "")));
  return tops.size === 1 ? [...[...tops][0]].slice(0, LONGEST_TITLE).join("") : "Suite";
}
