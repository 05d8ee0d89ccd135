/** @import { Label, ViewTab } from "../lib/types.js" */
/** @import { Question, Saved } from "./types.js" */
import { chosen } from "../findings/bar-chart.js";
import { counted } from "../findings/wording.js";
import { confirmAction } from "../lib/confirm.js";
import { button, byId, el } from "../lib/dom.js";
import { keepingPlace, segments } from "../lib/fields.js";
import * as format from "../lib/format.js";
import { fetchLabels } from "../lib/library.js";
import { hasStatus, request } from "../lib/request.js";
import { openSharing } from "../lib/sharing.js";
import { fetchForPage, showHeading } from "../lib/stored-page.js";
import { showEditor, showRow } from "./editor.js";
import { showFindings } from "./findings.js";
import { download, say, showGone, whileSaving } from "./heading.js";
import { showHistory } from "./history.js";

/** Other changes lose their meaning when one of these changes. */
const AXES = /** @type {const} */ (["rows", "columns"]);

let path = "";

/** @type {Saved} */
let saved;
/** @type {Label[]} */
let labels = [];
let shownVersion = "";

/** A view that asks for too much still shows its question, so that it can be mended. @returns {Promise<Saved>} */
const fetchView = () =>
  request(path).catch(async (error) => {
    if (!hasStatus(error, 413)) throw error;
    return { ...(await request(`${path}?questionOnly=true`)), notes: [format.reason(error)] };
  });

const canEdit = () => saved.mayChange && !saved.publishedAt;

/** @param {Saved} next */
async function show(next) {
  const version = JSON.stringify([next.revision, next.tabs.map(({ name, cells }) => [name, cells])]);
  if (version === shownVersion) return;
  shownVersion = version;
  saved = next;
  const { view, tabs, project, publishedAt, mayChange } = saved;
  if (project && canEdit()) labels = await fetchLabels(project, view.unverified).catch(() => labels);
  const runs = tabs.flatMap(({ cells }) => cells).flatMap((cell) => cell.runs).length;
  const state = publishedAt
    ? `Published on ${format.dateTime(publishedAt)}, and no longer changes.`
    : `It follows the library${view.allDays ? "" : ", and each cell has its latest day of testing"}.`;
  showHeading(view.title || "View", `${counted(runs, "run")}. ${state}`);
  byId("actions").replaceChildren(
    runs ? download(path, "Report", "report.html", "button primary") : "",
    canEdit() ? button("Edit", () => byId("view-rules").scrollIntoView()) : "",
    canEdit() && runs ? button("Publish…", publish) : "",
    mayChange ? button("Share…", () => openSharing("view", path)) : "",
    mayChange ? button("Delete", remove, "button danger") : "",
  );
  byId("results").hidden = false;
  showEditor(saved, labels, canEdit() ? save : null);
  byId("view-rules").hidden = false;
  showTab();
}

function showTab() {
  const { view, tabs, notes, project } = saved;
  const tab = tabs.find(({ name }) => name === chosen.get("tab")) ?? tabs[0];
  const choice = segments(
    "Tab",
    tabs.map(({ name }) => [name, name]),
    tab?.name,
    (name) => {
      chosen.set("tab", name);
      showTab();
    },
  );
  const needed = [view.rows, view.columns, view.tabs].filter(Boolean).join(", ");
  keepingPlace(byId("tabs"), () =>
    byId("tabs").replaceChildren(
      view.tabs && tab ? choice : "",
      ...notes.map((text) => el("p", { class: "notice" }, text)),
      tab || notes.length
        ? ""
        : el("p", { class: "placeholder" }, `No run passes the filter and has the labels ${needed}.`),
    ),
  );
  byId("findings").hidden = !tab;
  byId("history").hidden = !tab?.history;
  if (!tab) return;
  if (tab.history) {
    showHistory(byId("history"), tab.history, view.columns, {
      order: view.order,
      onStep: canEdit() ? ({ before }) => save({ baseline: before }) : null,
      onDeleted() {},
    });
  }
  showFindings({
    path,
    tab: tab.name,
    revision: shownVersion + tab.name,
    findings: tab.findings,
    charts: chartsOf(tab),
    skipped: [],
    // Whoever follows a share link sees figures, and not the runs behind them.
    placeOf: project
      ? (row, column) => ({
          index: 0,
          runs: tab.cells.find((cell) => cell.row === row && cell.column === column)?.runs,
        })
      : null,
    onScene(row) {
      byId("row").hidden = !row || !project;
      if (row && project) showRow(view, tab, row, canEdit() ? save : null);
    },
  });
}

/** @param {ViewTab} tab */
function chartsOf({ cells }) {
  const hasPower = cells.some(({ powerW }) => powerW);
  return [
    ["fps", "Frame rates"],
    ["relative", "Relative"],
    ...(hasPower
      ? [
          ["power", "Power"],
          ["efficiency", "Frames a joule"],
        ]
      : []),
    ...(cells.some(({ costPerFrame }) => costPerFrame) ? [["cost", "Cost per frame"]] : []),
  ];
}

/** @param {unknown} a @param {unknown} b */
const differ = (a, b) => JSON.stringify(a) !== JSON.stringify(b);

/** Sends only what has changed. If a colleague was quicker, it goes on only if they changed other things. @param {Partial<Question>} wanted */
function save(wanted) {
  const before = saved.view;
  const keys = /** @type {(keyof Question)[]} */ (Object.keys(wanted)).filter((key) =>
    differ(wanted[key], before[key]),
  );
  const json = JSON.stringify(Object.fromEntries(keys.map((key) => [key, wanted[key]])));
  /** @param {Saved} known */
  const send = ({ revision }) => request(path, { method: "PATCH", json, headers: { "If-Match": `"${revision}"` } });
  whileSaving(async () => {
    let remark = "";
    try {
      await send(saved);
    } catch (error) {
      if (!hasStatus(error, 412)) throw error;
      /** @type {Saved} */
      const theirs = await request(`${path}?questionOnly=true`);
      const clashes = [...keys, ...AXES].some((key) => differ(theirs.view[key], before[key]));
      if (!clashes) await send(theirs);
      remark = clashes
        ? "Not saved. Someone else has just changed the same thing, and theirs is now shown."
        : "Saved, beside a change that someone else has just made.";
    }
    shownVersion = "";
    await show(await fetchView());
    if (remark) say(remark);
    return Boolean(remark);
  });
}

async function publish() {
  const text =
    "Makes a copy that no later run or edit changes. Anyone with its link sees its figures, charts, and the names and labels of its runs, but no comments or frames.";
  if (!(await confirmAction({ title: "Publish this view?", text, action: "Publish" }))) return;
  whileSaving(async () => {
    const { id } = await request(`${path}/publications`, { method: "POST" });
    const { link } = await request(`/api/v1/views/${id}/sharing`, { method: "PATCH", json: '{"shared": true}' });
    location.assign(link);
  });
}

async function remove() {
  const text = "Its link stops working. Its runs stay in the library.";
  if (!(await confirmAction({ title: "Delete this view?", text, action: "Delete" }))) return;
  whileSaving(async () => {
    await request(path, { method: "DELETE" });
    location.replace("/library");
  });
}

/** @param {string} id */
export async function openView(id) {
  path = `/api/v1/views/${id}`;
  document.body.classList.add("has-study");
  showHeading("View", "Loading…");
  const first = await fetchForPage("view", fetchView, { forget() {}, showGone });
  if (!first) return;
  await show(first);
  // Runs are added in another tab or a terminal, so coming back is when there may be news.
  addEventListener("focus", () => saved.publishedAt || fetchView().then(show, () => {}));
}
