import { copyText, REACH_WARNING } from "../lib/clipboard.js";
import { button, el, setText } from "../lib/dom.js";
import * as format from "../lib/format.js";
import { refusalOf } from "../lib/request.js";

/** @typedef {ReturnType<typeof createPostTools>} PostTools */

/** One choice holds for all that leaves the page. It is never remembered. */
const sharesNames = el("input", { type: "checkbox", name: "share-names", autocomplete: "off" });

/** @param {string} path of a run or a study @param {string} file */
export const fileAddress = (path, file) => `${path}/${file}${sharesNames.checked ? "?shareNames=true" : ""}`;

/**
 * Save picture and Copy as text. The server makes both, so a picture is the same as the link's preview.
 *
 * @param {() => string} pathOf the run or study; throws if it is not ready to be passed on
 */
export function createPostTools(pathOf) {
  const outcome = el("span", { class: "note", role: "status" });
  const names = el("label", { class: "choice", hidden: "" });

  /** @param {string} file */
  async function load(file) {
    const response = await fetch(fileAddress(pathOf(), file));
    if (!response.ok) throw await refusalOf(response);
    return response;
  }

  /** @param {string} label @param {string} failure @param {() => Promise<string>} action gives what to tell */
  const tool = (label, failure, action) =>
    button(label, async () => {
      setText(outcome, "One moment…");
      setText(outcome, await action().catch((error) => `${failure} ${format.reason(error)}`));
    });

  async function savePicture() {
    const href = URL.createObjectURL(await (await load("picture.png")).blob());
    el("a", { href, download: "frametail-answer.png" }).click();
    return "Picture saved.";
  }

  async function copyAnswer() {
    const link = REACH_WARNING ? "" : `\n${location.origin}${location.pathname}`;
    const isCopied = await copyText(load("answer.txt").then(async (response) => (await response.text()) + link));
    return isCopied ? `Copied${link && ", with the link"}.` : "This browser would not copy it.";
  }

  return {
    element: el(
      "div",
      { class: "toolbar post-tools" },
      tool("Save picture", "The picture was not saved.", savePicture),
      tool("Copy as text", "Nothing was copied.", copyAnswer),
      names,
      outcome,
    ),
    /** @param {{namesPrograms?: boolean}} diagnosis */
    offerNames({ namesPrograms }) {
      if (!namesPrograms || !names.hidden) return;
      names.append(sharesNames, "Share the names of my other programs");
      names.hidden = false;
    },
  };
}
