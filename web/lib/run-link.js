import { qrCodePath, runPagePath, runPath } from "./api.js";
import { button, cardHead, el, setText } from "./dom.js";
import { request } from "./request.js";

const REACH = "Anyone with this link can see the run, also live.";
/** It is left out of the pacing test's first load, since only a link needs it. */
const clipboard = () => import("./clipboard.js");

/**
 * A run's link, with Copy and a QR code. The card keeps its size while it waits for one.
 *
 * @param {HTMLElement} root
 * @param {(id: string | null) => void} [onLink] is told the id by which others can open the run, if there is one
 * @returns {(id: string | null, project?: string | null) => void} shows a run's link, or none
 */
export function createRunLink(root, onLink) {
  const link = el("a", { class: "permalink", target: "_blank" });
  const code = el("div", { class: "qr-code" });
  const outcome = el("p", { class: "note", role: "status" });
  const copy = button("Copy link", async () => setText(outcome, await (await clipboard()).copyLink(link.text)));
  const actions = el("div", { class: "actions" }, copy);
  /** @type {string | null | undefined} */
  let shownId;

  /** @param {string | null} id @param {string | null} [project] */
  function show(id, project) {
    if (id === shownId) return;
    shownId = id;
    showLink(project ? null : id);
    if (id && project) showShareLink(id, project);
  }

  /** A project's run opens for others only by its share link. @param {string} id @param {string} project */
  async function showShareLink(id, project) {
    const PRIVATE = `Private to the project ${project}.`;
    setText(outcome, PRIVATE);
    /** @type {import("./types.js").Sharing | null} */
    const sharing = await request(`${runPath(id)}/sharing`).catch(() => null);
    showLink(sharing?.link?.split("/").at(-1) ?? null);
    if (!sharing?.link) setText(outcome, sharing?.shared ? "It has a share link, which its editors can see." : PRIVATE);
    const change = async () => {
      await (await import("./sharing.js")).openSharing("run", runPath(id));
      showShareLink(id, project);
    };
    actions.replaceChildren(sharing?.mayChange ? button("Share…", change) : "", copy);
  }

  /** @param {string | null} id */
  function showLink(id) {
    onLink?.(id);
    copy.disabled = !id;
    link.hidden = !id;
    setText(outcome, id ? "" : "A link for watching live appears here when a test starts.");
    code.replaceChildren();
    if (!id) return;
    clipboard().then(
      ({ REACH_WARNING }) => id === shownId && setText(outcome, REACH_WARNING || REACH),
      () => {},
    );
    link.href = runPagePath(id);
    link.text = location.origin + runPagePath(id);
    const image = el("img", { src: qrCodePath(id), alt: "QR code of the link" });
    image.addEventListener("error", () => image.replaceWith("The QR code did not load."));
    code.append(image);
  }

  root.replaceChildren(cardHead("Share", actions), el("div", { class: "share" }, code, el("div", {}, link, outcome)));
  show(null);
  return show;
}
