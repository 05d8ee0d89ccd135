/** @import { Stored, StoredItem } from "../lib/types.js" */
import { confirmAction } from "../lib/confirm.js";
import { button, byId, el, setText } from "../lib/dom.js";
import { dateTime, decimal } from "../lib/format.js";
import { query } from "../lib/request.js";
import { fetchSession } from "../lib/session.js";
import { attempt, linkTo, row, rows, send, showCard } from "./forms.js";

/** @param {number} bytes */
const size = (bytes) => (bytes < 2 ** 20 ? `${decimal(bytes / 2 ** 10)} KiB` : `${decimal(bytes / 2 ** 20)} MiB`);

/** @param {StoredItem} item @param {string} home the operator's project @returns {HTMLElement} */
function rowOf(item, home) {
  async function remove() {
    const text = "It leaves the server, and its link stops working. This cannot be undone.";
    if (!(await confirmAction({ title: `Delete this ${item.kind}?`, text, action: "Delete" }))) return;
    await send("DELETE", `/api/v1${linkTo(item).getAttribute("href")}`);
    element.remove();
  }
  async function move() {
    const text = "It becomes private: its link then opens only for that project, and its token no longer changes it.";
    if (!(await confirmAction({ title: `Move it into ${home}?`, text, action: "Move" }))) return;
    const { runs, studies } = await send("POST", `/api/v1/projects/${home}/moves`, { ids: [item.id] });
    if (!runs && !studies) throw new Error("It was not moved. It may still be streaming.");
    element.replaceWith(rowOf({ ...item, project: home }, home));
  }
  const element = row(
    linkTo(item),
    [size(item.bytes ?? 0), item.kind, item.project ?? "a visitor’s", dateTime(item.at)].join(" · "),
    el(
      "div",
      { class: "actions" },
      item.project ? "" : button("Move", () => attempt(move)),
      button("Delete", () => attempt(remove), "button danger"),
    ),
  );
  return element;
}

attempt(async () => {
  const { name, project } = await fetchSession();
  if (!name) return location.replace("/sign-in");
  setText(byId("state"), "Every run, study, suite and view on this server, with the logs that it keeps.");
  const list = rows([]);
  const more = button("More", () => attempt(load));
  /** @type {string | null} */
  let after = null;
  async function load() {
    more.disabled = true;
    /** @type {Stored} */
    const { items, next } = await send("GET", `/api/v1/stored?${query({ after })}`).finally(() =>
      more.removeAttribute("disabled"),
    );
    list.append(...items.map((item) => rowOf(item, project ?? "")));
    after = next;
    more.hidden = !next;
  }
  await load();
  showCard("stored", list.childElementCount ? "The largest first" : "Nothing yet", list, el("div", {}, more));
});
