/** @import { Project, Session, StoredItem } from "../lib/types.js" */
import { confirmAction } from "../lib/confirm.js";
import { button, byId, el } from "../lib/dom.js";
import { note, numberField, selectField, textField } from "../lib/fields.js";
import { dateTime } from "../lib/format.js";
import { fetchSession, SESSION } from "../lib/session.js";
import { showHeading } from "../lib/stored-page.js";
import { attempt, formRow, linkTo, row, rows, send, showCard } from "./forms.js";
import { showKeys } from "./keys.js";
import { showMembers } from "./members.js";

/** @param {string} project */
const choose = (project) => send("PATCH", SESSION, { project }).then(() => location.reload());

/** @param {Session} session */
function showChoice({ operator, project, projects }) {
  if (!operator && projects.length < 2) return;
  const name = textField("A new project’s name", "");
  name.input.required = true;
  const choices = projects.map(({ id, name }) => [id, name]);
  const make = async () => choose((await send("POST", "/api/v1/projects", { name: name.input.value })).id);
  showCard(
    "choice",
    "Projects",
    el(
      "div",
      { class: "form-row" },
      selectField("This browser works in", choices, project ?? "", (id) => attempt(() => choose(id))),
    ),
    operator ? formRow([name.element], "Make a project", make) : "",
  );
}

/** @param {string} path */
async function showStudies(path) {
  /** @type {{items: StoredItem[]}} */
  const { items } = await send("GET", `${path}/studies`);
  const list = rows(items.map((item) => row(linkTo(item), dateTime(item.at))));
  showCard(
    "studies",
    "Studies and suites",
    items.length ? list : note("None yet. What you make in the lab appears here."),
  );
}

/** @param {string} path @param {Project} project */
function showRetention(path, { retentionDays }) {
  const days = numberField("Delete runs after this many days", retentionDays || null, { min: 1, blank: "Never" });
  days.input.step = "1";
  async function save() {
    const text = `Runs that are older than ${days.read()} days are deleted within a minute. This cannot be undone.`;
    if (days.read() && !(await confirmAction({ title: "Delete old runs?", text, action: "Delete them" }))) return;
    showRetention(path, await send("PATCH", path, { retentionDays: days.read() ?? 0 }));
  }
  const now = note(retentionDays ? `Runs are deleted after ${retentionDays} days.` : "Runs are kept for ever.");
  showCard("retention", "Retention", now, formRow([days.element], "Save", save));
}

attempt(async () => {
  const session = await fetchSession();
  if (!session.name) return location.replace("/sign-in");
  const signOut = () => attempt(() => send("DELETE", SESSION).then(() => location.replace("/sign-in")));
  byId("actions").append(
    session.operator ? el("a", { class: "button", href: "/stored" }, "All that is stored") : "",
    button("Sign out", signOut),
  );
  const project = session.projects.find(({ id }) => id === session.project);
  if (!project) return showHeading("No project yet", `Ask an admin to add ${session.name} as a member.`);
  showHeading(project.name, `You are ${session.name}${session.operator ? "" : `, its ${project.role}`}.`);
  const path = `/api/v1/projects/${project.id}`;
  showChoice(session);
  await showStudies(path);
  if (project.role !== "admin") return;
  showRetention(path, project);
  await Promise.all([showKeys(path), showMembers(path, session.provider)]);
});
