/** @import { Picked } from "../upload/picked-files.js" */
import { byId, el, setText } from "../lib/dom.js";
import * as format from "../lib/format.js";
import { fetchSession, mayEdit } from "../lib/session.js";
import { fetchForPage, showHeading } from "../lib/stored-page.js";
import { acceptFiles } from "../upload/drop.js";
import { addFiles } from "./adding.js";
import { createRunList } from "./runs.js";
import { readSearch, showSearch } from "./search.js";
import { showViews, startView } from "./views.js";

/** So that a capture which a command has just sent appears by itself. */
const REFRESH_MS = 3000;

/** @param {string} text */
const say = (text) => setText(byId("state"), text);

/** @param {string} project @param {string} name */
async function start(project, name) {
  const canEdit = await mayEdit(project);
  const about = `The runs of ${name}, the newest first. Only its members see them.`;
  showHeading("Library", about);
  byId("library").hidden = false;
  byId("intake").hidden = !canEdit;
  const runs = createRunList(project, canEdit, showAll);
  let hasFailed = false;

  /** @param {Promise<unknown>} loading */
  async function report(loading) {
    try {
      await loading;
      if (hasFailed) say(about);
      hasFailed = false;
    } catch (error) {
      hasFailed = true;
      say(`${format.reason(error)} Trying again…`);
    }
  }

  function showAll() {
    const onSearch = () => report(runs.load(readSearch()));
    return report(
      Promise.all([runs.load(readSearch()), showSearch(project, onSearch), showViews(project, canEdit, say)]),
    );
  }

  /** @param {Picked[]} files */
  async function take(files) {
    byId("intake").hidden = true;
    await addFiles(project, files, byId("adding"), (title) => startView(project, title));
    byId("intake").hidden = false;
    showAll();
  }

  if (canEdit) acceptFiles(byId("intake"), take, say);
  addEventListener("popstate", showAll);
  await showAll();
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, REFRESH_MS));
    if (!document.hidden) await (hasFailed ? showAll() : report(runs.refresh()));
  }
}

const current = await fetchForPage("library", fetchSession, { forget() {}, showGone: showHeading });
const project = current?.projects.find(({ id }) => id === current.project);
if (project) start(project.id, project.name);
else if (current) {
  say(current.name ? "You belong to no project yet. " : "A library belongs to a project, and is private. ");
  byId("state").append(
    el("a", { href: current.name ? "/project" : "/sign-in" }, current.name ? "See how to join" : "Sign in"),
  );
}
