/** @import { Member } from "../lib/types.js" */
import { button } from "../lib/dom.js";
import { note, selectField, textField } from "../lib/fields.js";
import { attempt, formRow, row, rows, send, showCard } from "./forms.js";

const ROLES = [
  ["viewer", "viewer: looks"],
  ["editor", "editor: adds and deletes"],
  ["admin", "admin: also members and keys"],
];

/** @param {string} project its address in the API @param {boolean} hasProvider */
export async function showMembers(project, hasProvider) {
  /** @type {{members: Member[]}} */
  const { members } = await send("GET", `${project}/members`);
  let role = "editor";
  const address = textField("E-mail address", "");
  address.input.required = true;

  /** @param {string} method @param {string} person @param {object} [body] */
  async function change(method, person, body) {
    await send(method, `${project}/members/${encodeURIComponent(person)}`, body);
    await showMembers(project, hasProvider);
  }

  /** @param {Member} member */
  const rowOf = ({ person, role }) =>
    row(
      person,
      role,
      button("Remove", () => attempt(() => change("DELETE", person))),
    );
  const roles = selectField("Role", ROLES, role, (chosen) => {
    role = chosen;
  });

  showCard(
    "members",
    "Members",
    note(
      hasProvider
        ? "Adding a member again changes their role."
        : "Members can sign in once the server has the setting oidc-issuer.",
    ),
    rows(members.map(rowOf)),
    formRow([address.element, roles], "Add", () => change("PUT", address.input.value.trim(), { role })),
  );
}
