/** @import { Editor } from "./editor.js" */

import { fileAddress } from "../diagnosis/post-tools.js";
import { copyLink } from "../lib/clipboard.js";
import { confirmAction } from "../lib/confirm.js";
import { button, byId, el, setText } from "../lib/dom.js";
import * as format from "../lib/format.js";
import { audienceOf, deletedRunsNote, openSharing } from "../lib/sharing.js";
import { showHeading } from "../lib/stored-page.js";
import { studyPagePath, studyPath } from "./api.js";

/** @param {Editor} editor */
function stateOf({ study, editable, unsaved, saver: { failure }, owner: { remembered } }) {
  if (!editable && study?.project) return `Read-only. ${audienceOf(study)}`;
  if (!editable) return "Read-only. Only the browser that made this study can change it.";
  if (failure) return "Not saved.";
  const wrong = document.querySelector("main [aria-invalid=true]")?.getAttribute("name");
  if (wrong) return `Not saved: correct “${wrong}”.`;
  if (unsaved) return "Saving…";
  if (study?.project) return `Saved. ${audienceOf(study)}`;
  return remembered
    ? "Saved. Anyone with the link can read it; only this browser can change it."
    : "Saved, but this browser keeps no data: once you leave this page, the study is read-only.";
}

/** The study's title, whether it is saved, and what can be done with it as a whole. @param {Editor} editor */
export function startHeading(editor) {
  /** @param {string} text */
  const say = (text) => setText(byId("state"), text);

  editor.addEventListener("select", showState);
  editor.addEventListener("status", showState);
  addEventListener("beforeunload", (event) => editor.unsaved && event.preventDefault());

  function showState() {
    document.body.classList.toggle("outdated", Boolean(editor.saver.failure));
    if (!editor.id) return;
    showHeading(editor.title, deletedRunsNote(editor.study ?? {}) + stateOf(editor));
    if (!byId("actions").childElementCount) showActions();
  }

  function showActions() {
    /** @param {string} label @param {string} file @param {string} className */
    const download = (label, file, className) => {
      const link = el("a", { class: className, href: `${studyPath(editor.id)}/${file}`, download: "" }, label);
      link.addEventListener("click", (event) => {
        link.href = fileAddress(studyPath(editor.id), file);
        if (!editor.unsaved) return;
        event.preventDefault();
        say("The report would miss your last change. Try again once it is saved.");
      });
      return link;
    };
    byId("actions").append(
      download("Report", "report.html", "button primary"),
      download("Zip with logs", "report.zip", "button"),
      button("Copy link", async () =>
        say(
          (await copyLink(location.origin + studyPagePath(editor.id))) +
            (editor.study?.project ? " It opens only for the project’s members." : ""),
        ),
      ),
      ...(editor.editable
        ? [
            button("Share…", () => openSharing("study", studyPath(editor.id), editor.owner.token)),
            button("Rename", rename),
            button("Delete", remove, "button danger"),
          ]
        : []),
    );
  }

  function rename() {
    byId("spec").setAttribute("open", "");
    const title = byId("spec").querySelector("input");
    title?.focus();
    title?.select();
  }

  async function remove() {
    const text = "It and the logs uploaded to it leave the server, and its link stops working. This cannot be undone.";
    if (!(await confirmAction({ title: "Delete this study?", text, action: "Delete" }))) return;
    try {
      await editor.owner.delete();
      editor.saver.markDeleted();
    } catch (error) {
      say(`Not all of it was deleted. ${format.reason(error)}`);
    }
  }
}
