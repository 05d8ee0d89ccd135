/** @import { Key } from "../lib/types.js" */
import { confirmAction } from "../lib/confirm.js";
import { button, el } from "../lib/dom.js";
import { note, selectField, textField } from "../lib/fields.js";
import { dateTime } from "../lib/format.js";
import { attempt, formRow, row, rows, send, showCard } from "./forms.js";

const ROLES = [
  ["write", "write: add and delete"],
  ["read", "read: look and list"],
  ["ingest", "ingest: stream from an app"],
  ["admin", "admin: also members and keys"],
];

/** @param {string} project its address in the API @param {Key} [made] a key whose secret is to be shown, this once */
export async function showKeys(project, made) {
  /** @type {{keys: Key[]}} */
  const { keys } = await send("GET", `${project}/keys`);
  let role = "write";
  const name = textField("What it is for", "");
  const origins = textField("Sites whose pages may use it", "");
  origins.input.placeholder = "https://game.example";
  origins.element.hidden = true;
  const roles = selectField("Role", ROLES, role, (chosen) => {
    role = chosen;
    origins.element.hidden = role !== "ingest";
  });

  async function make() {
    const sites = role === "ingest" ? origins.input.value.split(/[\s,]+/).filter(Boolean) : [];
    await showKeys(project, await send("POST", `${project}/keys`, { role, name: name.input.value, origins: sites }));
  }

  /** @param {Key} key */
  async function revoke({ id }) {
    const text = "Whatever uses it is refused from now on, and its streams end. Its runs stay.";
    if (!(await confirmAction({ title: "Revoke this key?", text, action: "Revoke" }))) return;
    await send("DELETE", `${project}/keys/${id}`);
    await showKeys(project);
  }

  /** @param {Key} key */
  const rowOf = (key) =>
    row(
      key.name || "Unnamed key",
      [key.role, ...key.origins, dateTime(key.createdAt)].join(" · "),
      button("Revoke", () => attempt(() => revoke(key)), "button danger"),
    );

  showCard(
    "keys",
    "Keys",
    note("A command takes a key from FRAMETAIL_KEY. Only an ingest key may stand in a page or an app."),
    made?.key
      ? el(
          "p",
          { class: "notice", role: "status" },
          "Copy this key now. It is not shown again.",
          el("code", { class: "secret" }, made.key),
        )
      : "",
    rows(keys.map(rowOf)),
    formRow([name.element, roles, origins.element], "Make a key", make),
  );
}
