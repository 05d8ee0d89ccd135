/** @import { Picked } from "../upload/picked-files.js" */
/** @import { Addition, Layout, ReadOptions } from "../lib/types.js" */
import { counted } from "../findings/wording.js";
import { button, el, setText } from "../lib/dom.js";
import { fieldRow, fold, note, textField } from "../lib/fields.js";
import * as format from "../lib/format.js";
import { projectPath, TIME_ZONE } from "../lib/library.js";
import { hasStatus, RequestError, request } from "../lib/request.js";
import { uploadFile } from "../upload/send.js";

const UPLOADS_AT_ONCE = 3;
/** Enough to tell a layout by, and few enough for one request. */
const MOST_PATHS_SHOWN = 1000;

/**
 * Sends files to the library, and says in `panel` what became of them. A file that cannot be read stops no other.
 *
 * @param {string} project @param {Picked[]} files @param {HTMLElement} panel
 * @param {(title: string) => Promise<string | null>} viewOf the page of a view that shows a tree of logs
 */
export async function addFiles(project, files, panel, viewOf) {
  const status = el("p", { role: "status" }, "Reading…");
  const progress = el("progress", { max: `${files.length}`, value: "0", "aria-label": "Upload" });
  const waiting = [...files];
  const counts = { added: 0, alreadyThere: 0, done: 0 };
  /** @type {string[]} */
  const skipped = [];
  let failure = "";

  /** @param {Picked} picked @param {string | null} layout */
  async function send({ file, path }, layout) {
    const options = { layout, modified: new Date(Math.max(0, file.lastModified)).toISOString(), timeZone: TIME_ZONE };
    try {
      /** @type {Addition} */
      const outcome = await uploadFile(
        `${projectPath(project)}/runs`,
        new File([file], path),
        /** @type {ReadOptions} */ (options),
        () => {},
      );
      counts.added += outcome.added.length;
      counts.alreadyThere += outcome.alreadyThere.length;
      skipped.push(...outcome.skipped.map(({ reason }) => reason));
    } catch (error) {
      const reason = format.reason(error);
      if (error instanceof RequestError && !hasStatus(error, 413, 422)) failure = reason;
      else skipped.push(reason.startsWith(path) ? reason : `${path}: ${reason}`);
    }
    progress.value = ++counts.done;
    setText(status, `Adding. ${counted(files.length - counts.done, "file")} to go.`);
  }

  /** @param {Event} event */
  const confirmLeaving = (event) => event.preventDefault();
  panel.hidden = false;
  panel.replaceChildren(status, progress);
  let page = null;
  try {
    const layout = await layoutOf(project, files, panel);
    if (layout === undefined) {
      panel.hidden = true;
      return;
    }
    addEventListener("beforeunload", confirmLeaving);
    panel.replaceChildren(status, progress);
    const sender = async () => {
      for (let next = waiting.shift(); next && !failure; next = waiting.shift()) await send(next, layout);
    };
    await Promise.all(Array.from({ length: UPLOADS_AT_ONCE }, sender));
    const isTree = layout !== "/" && counts.added + counts.alreadyThere > 1;
    if (isTree && !failure)
      page = await viewOf([...files[0].path.split("/")[0].replace(/\.zip$/i, "")].slice(0, 200).join(""));
  } catch (error) {
    failure = format.reason(error);
  }
  removeEventListener("beforeunload", confirmLeaving);
  setText(
    status,
    `Added ${counted(counts.added, "run")}${counts.alreadyThere ? `; ${counts.alreadyThere} already there` : ""}.`,
  );
  const reasons = el("ul", { class: "rows" }, ...skipped.map((reason) => el("li", {}, reason)));
  panel.replaceChildren(
    el(
      "div",
      { class: "offer" },
      status,
      page ? el("a", { class: "button primary", href: page }, "Open the view") : "",
    ),
    failure ? el("p", { class: "notice", role: "alert" }, `${failure} Drop the same files again to add the rest.`) : "",
    skipped.length
      ? Object.assign(fold(`${counted(skipped.length, "file")} skipped`, reasons), { open: skipped.length < 6 })
      : "",
  );
}

/**
 * Asks the user where the folders' names do not tell.
 *
 * @param {string} project @param {Picked[]} files @param {HTMLElement} panel
 * @returns {Promise<string | null | undefined>} null leaves a zip's layout to the server; undefined is Cancel
 */
async function layoutOf(project, files, panel) {
  if (files.every(({ path }) => /^[^/]+\.zip$/i.test(path))) return null;
  const step = Math.ceil(files.length / MOST_PATHS_SHOWN);
  const paths = files.filter((_file, i) => i % step === 0).map(({ path }) => path.replace(/\/.*\.zip$/i, "$&/log"));
  /** @type {Layout} */
  const guess = await request(`${projectPath(project)}/layout`, { method: "POST", json: JSON.stringify({ paths }) });
  if (guess.certain) return guess.layout;
  const levels = guess.layout.slice(1).split("/");
  const fields = [...guess.example, "The file’s name"].map((name, i) => textField(name, levels[i]?.replace(/^-$/, "")));
  for (const { input } of fields) input.pattern = "[\\p{L}\\p{N}_\\-]{1,40}";
  return new Promise((resolve) => {
    const form = el(
      "form",
      {},
      el("h2", {}, "What do the folders stand for?"),
      note(
        "Give each a label of one word, such as game, resolution, gpu or driver. Leave it empty if it says nothing.",
      ),
      fieldRow(...fields.map(({ element }) => element)),
      el(
        "div",
        { class: "actions" },
        el("button", { class: "button primary" }, "Add"),
        button("Cancel", () => resolve(undefined)),
      ),
    );
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      const names = fields.map(({ input }) => input.value);
      if (!names.some(Boolean)) return resolve("/");
      const ofFile = names.pop();
      resolve(`/${[...names.map((name) => name || "-"), ...(ofFile ? [`${ofFile}.*`] : [])].join("/")}`);
    });
    panel.replaceChildren(form);
    fields[0].input.focus();
  });
}
