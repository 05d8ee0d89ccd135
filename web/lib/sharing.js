/** @import { Sharing } from "./types.js" */
import { copyLink, REACH_WARNING } from "./clipboard.js";
import { button, el, setText } from "./dom.js";
import { reason } from "./format.js";
import { request } from "./request.js";

const SHOWN = {
  view: "its figures, its charts, and the names and labels of its runs, but no comments or frames",
  run: "its label, tags, every frame, its sensors and its diagnosis, also while it is live",
  study: "its title, the names and conditions of its runs, every frame, and its reports",
  suite: "its title, the names and conditions of its runs, every frame, and its reports",
};

/**
 * Shows who can see a run, a study or a suite, and lets its owner change that.
 *
 * @param {keyof typeof SHOWN} noun
 * @param {string} path its address in the API
 * @param {string} [token] of a visitor's thing
 * @returns {Promise<void>} settles when the dialog is closed
 */
export function openSharing(noun, path, token) {
  const body = el("div", { class: "sharing" });
  const problem = el("p", { class: "warning", role: "alert" });
  const done = button("Done", () => dialog.close(), "button primary");
  const dialog = el(
    "dialog",
    { "aria-labelledby": "dialog-title" },
    el("h2", { id: "dialog-title" }, `Share this ${noun}`),
    body,
    problem,
    el("div", { class: "actions" }, done),
  );

  /** @param {{shared?: boolean, originals?: boolean}} [changes] */
  async function ask(changes) {
    try {
      show(
        await request(`${path}/sharing`, { token, ...(changes && { method: "PATCH", json: JSON.stringify(changes) }) }),
      );
      setText(problem, "");
    } catch (error) {
      setText(problem, reason(error));
    }
    done.focus();
  }

  /** @param {Sharing} sharing */
  function show({ project, link, originals }) {
    const unnamed = project && noun !== "view" && !originals ? " Your other programs are not named." : "";
    const sees = `Anyone with the link ${link ? "sees" : "will see"} ${SHOWN[noun]}, and can change nothing.${unnamed}`;
    const toggle = button(link ? "Withdraw the link" : "Make a link", () => ask({ shared: !link }));
    body.replaceChildren(el("p", {}, link ? sees : `It is private to the project ${project}. ${sees}`));
    if (link) body.append(el("p", {}, el("a", { href: link, target: "_blank" }, location.origin + link)));
    if (link) {
      const outcome = el("p", { role: "status" }, REACH_WARNING);
      const copy = button("Copy link", async () => setText(outcome, await copyLink(location.origin + link)));
      body.append(outcome, el("p", {}, copy, " ", project ? toggle : ""));
    } else {
      body.append(el("p", {}, toggle));
    }
    if (noun === "run" || noun === "view") return;
    const text = originals
      ? "A reader’s zip holds the original logs, with whatever is in them."
      : "A reader’s zip holds recordings that give the same figures. The original logs may hold login ids, command lines and addresses.";
    const publish = button(originals ? "Withdraw the originals" : "Publish the originals", () =>
      ask({ originals: !originals }),
    );
    body.append(el("p", {}, text), el("p", {}, publish));
  }

  document.body.append(dialog);
  dialog.showModal();
  ask();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.remove())));
}

/** Says who sees a study or a suite of a project. @param {{project?: string}} thing */
export const audienceOf = ({ project }) =>
  `It belongs to the project ${project}; others see it only by a link from Share.`;

/** @param {{deletedRuns?: number}} thing */
export const deletedRunsNote = ({ deletedRuns }) =>
  deletedRuns
    ? `${deletedRuns} of its runs ${deletedRuns === 1 ? "has" : "have"} been deleted, and the figures leave that out. `
    : "";
