import { button, el } from "./dom.js";

/**
 * Asks in a modal dialog. Cancel has the focus, and Escape cancels too.
 *
 * @param {{title: string, text: string, action: string}} question
 * @returns {Promise<boolean>}
 */
export function confirmAction({ title, text, action }) {
  const dialog = el("dialog", { "aria-labelledby": "dialog-title", "aria-describedby": "dialog-text" });
  dialog.append(
    el("h2", { id: "dialog-title" }, title),
    el("p", { id: "dialog-text" }, text),
    el(
      "div",
      { class: "actions" },
      button("Cancel", () => dialog.close()),
      button(action, () => dialog.close("yes"), "button primary"),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    });
  });
}
