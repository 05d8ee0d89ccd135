import { qrCodePath, runPagePath } from "./api.js";
import { copyLink, REACH_WARNING } from "./clipboard.js";
import { button, cardHead, el, setText } from "./dom.js";

const REACH = REACH_WARNING || "Anyone with this link can see the run, also live.";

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
  const copy = button("Copy link", async () => setText(outcome, await copyLink(link.text)));
  /** @type {string | null | undefined} */
  let shownId;

  /** @param {string | null} id */
  function show(id) {
    if (id === shownId) return;
    shownId = id;
    copy.disabled = !id;
    link.hidden = !id;
    setText(outcome, id ? REACH : "A link for watching live appears here when a test starts.");
    code.replaceChildren();
    if (!id) return;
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
