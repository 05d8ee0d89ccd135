import { qrCodePath, runPagePath } from "./api.js";
import { button, cardHead, el, setText } from "./dom.js";

const REACH = "Anyone with this link can see the run, also live.";
/** It is left out of the pacing test's first load, since only a link needs it. */
const clipboard = () => import("./clipboard.js");

/**
 * A run's link, with Copy and a QR code. The card keeps its size while it waits for one.
 *
 * @param {HTMLElement} root
 * @returns {(id: string | null) => void} shows a run's link, or none
 */
export function createRunLink(root) {
  const link = el("a", { class: "permalink", target: "_blank" });
  const code = el("div", { class: "qr-code" });
  const outcome = el("p", { class: "note", role: "status" });
  const copy = button("Copy link", async () => setText(outcome, await (await clipboard()).copyLink(link.text)));
  /** @type {string | null | undefined} */
  let shownId;

  /** @param {string | null} id */
  function show(id) {
    if (id === shownId) return;
    shownId = id;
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

  root.replaceChildren(cardHead("Share", copy), el("div", { class: "share" }, code, el("div", {}, link, outcome)));
  show(null);
  return show;
}
