import { byId, setText } from "./dom.js";

/** @param {string} title @param {string} state */
export function showHeading(title, state) {
  document.title = `${title} · Frametail`;
  setText(byId("title"), title);
  setText(byId("state"), state);
}
