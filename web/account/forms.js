import { byId, el, setText } from "../lib/dom.js";
import { reason } from "../lib/format.js";
import { request } from "../lib/request.js";

/** @param {string} method @param {string} path @param {object} [body] */
export const send = (method, path, body) => request(path, { method, json: body && JSON.stringify(body) });

/** Does some work, and shows at the top of the page why it failed. @param {() => Promise<unknown>} work */
export async function attempt(work) {
  byId("problem").hidden = true;
  try {
    await work();
  } catch (error) {
    setText(byId("problem"), reason(error));
    byId("problem").hidden = false;
    byId("problem").scrollIntoView({ block: "nearest" });
  }
}

/** Fields in a row, with a button that waits for its work. @param {Node[]} fields @param {string} action @param {() => Promise<unknown>} work */
export function formRow(fields, action, work) {
  const submit = el("button", { class: "button", type: "submit" }, action);
  const form = el("form", { class: "form-row" }, ...fields, submit);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    submit.disabled = true;
    await attempt(work);
    submit.disabled = false;
  });
  return form;
}

/** @param {Node | string} name @param {string} details @param {...Node} controls */
export const row = (name, details, ...controls) =>
  el("li", {}, el("span", {}, name, el("small", {}, details)), ...controls);

/** @param {HTMLElement[]} items */
export const rows = (items) => el("ul", { class: "rows" }, ...items);

/** @param {string} id @param {string} title @param {...(Node | string)} content */
export function showCard(id, title, ...content) {
  byId(id).replaceChildren(el("h2", {}, title), ...content);
  byId(id).hidden = false;
}

/** @param {import("../lib/types.js").StoredItem} item */
export const linkTo = ({ kind, id, label }) =>
  el("a", { href: `/${kind === "study" ? "studies" : `${kind}s`}/${id}` }, label || `Untitled ${kind}`);
