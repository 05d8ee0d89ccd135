import { copyText, REACH_WARNING } from "../lib/clipboard.js";
import { button, el, setText } from "../lib/dom.js";
import * as format from "../lib/format.js";
import { refusalOf, request } from "../lib/request.js";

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

  /** What is a project's opens for others only by its share link. */
  async function publicLink() {
    /** @type {import("../lib/types.js").Sharing} */
    const { link } = await request(`${pathOf()}/sharing`);
    return link ? location.origin + link : "";
  }

  async function copyAnswer() {
    const link = REACH_WARNING ? Promise.resolve("") : publicLink();
    const text = Promise.all([load("answer.txt").then((response) => response.text()), link]);
    if (!(await copyText(text.then((parts) => parts.filter(Boolean).join("\n")))))
      return "This browser would not copy it.";
    if (await link) return "Copied, with the link.";
    return REACH_WARNING ? "Copied." : "Copied without a link, since this page is private. Share makes one.";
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
