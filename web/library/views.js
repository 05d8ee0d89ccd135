/** @import { ListedView, StoredItem } from "../lib/types.js" */
import { button, byId, cardHead, el } from "../lib/dom.js";
import { fold, keepingPlace, note } from "../lib/fields.js";
import * as format from "../lib/format.js";
import { createView, fetchLabels, projectPath } from "../lib/library.js";
import { request } from "../lib/request.js";
import { readFilter, readSearch } from "./search.js";

const FIRST_SHOWN = 5;
const LIKELY_COLUMNS = ["configuration", "gpu", "release", "commit", "cpu", "driver"];
/** The start of their paths, and what they are. @type {Record<string, string[]>} */
const KINDS = {
  view: ["views", "follows the library"],
  published: ["views", "published"],
  study: ["studies", "study"],
  suite: ["suites", "suite"],
};

/** @param {string} project @returns {Promise<ListedView[]>} */
const fetchViews = async (project) => (await request(`${projectPath(project)}/views`)).views;

/** @param {string} project @param {boolean} canEdit @param {(text: string) => void} onProblem */
export async function showViews(project, canEdit, onProblem) {
  /** @type {[ListedView[], {items: StoredItem[]}]} */
  const [views, studies] = await Promise.all([fetchViews(project), request(`${projectPath(project)}/studies`)]);
  const rows = [...views, ...studies.items]
    .sort((a, b) => Date.parse(b.at) - Date.parse(a.at))
    .map(({ id, kind, label, at }) =>
      el(
        "li",
        {},
        el("a", { href: `/${KINDS[kind][0]}/${id}` }, label || "Untitled"),
        note(`${KINDS[kind][1]} · ${format.dateTime(at)}`),
      ),
    );
  const create = () =>
    likelyView(project, "").then(
      (page) => (page ? location.assign(page) : onProblem("A view needs runs that have labels. Add some first.")),
      (error) => onProblem(format.reason(error)),
    );
  const tools = el(
    "div",
    { class: "toolbar" },
    el("a", { class: "button", href: "/fleet" }, "Recent releases"),
    canEdit ? button("New view", create) : "",
  );
  /** @param {Node[]} items */
  const list = (items) => el("ul", { class: "rows" }, ...items);
  keepingPlace(byId("views"), () =>
    byId("views").replaceChildren(
      cardHead("Views and studies", tools),
      rows.length
        ? list(rows.slice(0, FIRST_SHOWN))
        : note("A view sets runs side by side, such as games by cards, and follows the library."),
      rows.length > FIRST_SHOWN ? fold(`${rows.length - FIRST_SHOWN} older`, list(rows.slice(FIRST_SHOWN))) : "",
    ),
  );
}

/** The page of the latest view, which is made first if there is none. @param {string} project @param {string} title */
export async function startView(project, title) {
  const latest = (await fetchViews(project)).find(({ kind }) => kind === "view");
  return latest ? `/views/${latest.id}` : likelyView(project, title);
}

/** Makes a view of the runs that the filter keeps. @param {string} project @param {string} title */
async function likelyView(project, title) {
  const filter = readFilter();
  const unverified = Boolean(readSearch().unverified);
  const labels = (await fetchLabels(project, unverified)).filter(({ name }) => !(name in filter) && name !== "comment");
  const varying = labels.filter(({ values }) => values.length > 1).map(({ name }) => name);
  const others = (/** @type {string[]} */ names) =>
    names.filter((name) => !["game", "application", "resolution"].includes(name));
  const names = labels.map(({ name }) => name);
  const columns = [
    ...LIKELY_COLUMNS.filter((name) => varying.includes(name)),
    ...others(varying),
    ...LIKELY_COLUMNS.filter((name) => names.includes(name)),
    ...varying,
    ...names,
  ][0];
  if (!columns) return null;
  const [rows, tabs] = ["game", "resolution"].map((name) =>
    name !== columns && (name === "game" ? names : varying).includes(name) ? name : null,
  );
  return createView(project, {
    title: title || [rows, columns].filter(Boolean).join(" by "),
    rows,
    columns,
    tabs,
    filter,
    unverified,
    allDays: !rows,
  });
}
