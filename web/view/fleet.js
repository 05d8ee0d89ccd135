/** @import { Pool, Selection, Step, Tag, View } from "./types.js" */
/** @import { Listing } from "./runs.js" */

import { drawAll } from "../findings/document.js";
import { button, byId, setText } from "../lib/dom.js";
import { keepingPlace, note } from "../lib/fields.js";
import { reason } from "../lib/format.js";
import { createView } from "../lib/library.js";
import { mayEdit, session } from "../lib/session.js";
import { showHeading } from "../lib/stored-page.js";
import { changeView, readView, selectionOf } from "./address.js";
import { ask, hasToken, keepToken } from "./api.js";
import { showComparison } from "./comparison.js";
import { filters } from "./filters.js";
import { say } from "./heading.js";
import { clearHistory, showHistory } from "./history.js";
import { largeRunsNotice } from "./large-runs.js";
import { Loader } from "./loader.js";
import { poolsCard, valueName } from "./pools.js";
import { showRuns, worstCard } from "./runs.js";

const forget = button("Forget the token", () => lock(""));

const tokenInput = /** @type {HTMLInputElement} */ (byId("token"));
const loaders = {
  history: new Loader(byId("history"), lock),
  culprits: new Loader(byId("culprits"), lock),
  pools: new Loader(byId("pools"), lock),
  verdict: new Loader(byId("sides-verdict"), lock),
  runs: new Loader(byId("runs"), lock),
};

/** @param {boolean} isOpen */
function setOpen(isOpen) {
  byId("gate").hidden = isOpen;
  byId("fleet").hidden = !isOpen;
  forget.hidden = !isOpen || !hasToken();
}

/** @param {string} reason */
function lock(reason) {
  keepToken("");
  for (const loader of Object.values(loaders)) loader.stop();
  clearHistory();
  for (const id of ["filters", "history", "culprits", "pools", "sides", "sides-verdict", "worst", "runs"])
    byId(id).replaceChildren();
  hideDetails();
  setOpen(false);
  setText(byId("refusal"), reason);
  byId("refusal").hidden = !reason;
  tokenInput.focus();
}

/** @param {boolean} hasHistory which needs no pools, and nor does its comparison */
function hideDetails(hasHistory = false) {
  for (const id of ["culprits", "worst", "runs", ...(hasHistory ? [] : ["history", "comparison"])])
    byId(id).hidden = true;
}

/** @param {Partial<View>} what */
function change(what) {
  changeView(what);
  show();
}

/** @param {Tag[]} tags */
const likelyTag = (tags) =>
  ["release", "commit"].find((usual) => tags.some(({ name }) => name === usual)) ??
  tags.find(({ values }) => values > 1)?.name ??
  "";

/** @param {View} view @param {string} by @param {Tag[]} tags */
function showFilters(view, by, tags) {
  keepingPlace(byId("filters"), () => byId("filters").replaceChildren(...filters(view, by, tags, change)));
  offerToSave(view, by);
}

/** @param {View} view @param {string} by */
async function offerToSave({ tags, order, low, unverified }, by) {
  const project = (await session)?.project;
  if (!project || hasToken() || !(await mayEdit(project))) return;
  const question = {
    title: `History by ${by}`,
    columns: by,
    filter: Object.fromEntries(tags),
    allDays: true,
    unverified: Boolean(unverified),
    order: /** @type {"arrival" | "name"} */ (order),
    low,
  };
  const save = () =>
    createView(project, question).then(
      (page) => location.assign(page),
      (error) => say(reason(error)),
    );
  byId("actions").replaceChildren(by ? button(`Save as a view of ${project}`, save) : "");
}

/** @param {Pool[]} pools @param {Listing} listing @param {Pool} [only] */
function showWorst(pools, listing, only) {
  const showAll = () => {
    showWorst(pools, listing);
    byId("worst").focus();
  };
  const card = only
    ? worstCard(`Worst runs of ${valueName(only.value)}`, [only], listing, button("Of all pools", showAll))
    : worstCard("Worst runs", pools, listing, note("By the mean of their slowest 1% of frames"));
  byId("worst").replaceChildren(...card);
}

function show() {
  const view = readView();
  const selection = selectionOf(view);
  setOpen(true);
  for (const loader of Object.values(loaders)) loader.stop();
  loaders.pools.load(async (signal) => {
    /** @type {Tag[]} */
    let tags = [];
    /** @type {string[] | null} */
    let followed = null;
    try {
      if (selection.from >= selection.to) throw new Error("The first day is after the last day.");
      ({ tags } = await ask("tags", selection, signal));
      const by = view.by ?? likelyTag(tags);
      showFilters(view, by, tags);
      // The server answers one question at a time, so the history goes first.
      followed = await loadHistory(view, selection, by, tags);
      signal.throwIfAborted();
      if (followed) showComparison(loaders.verdict, selection, by, followed, show);
      const pooled = await loadPools(view, selection, by, signal);
      const sides = [...new Set([...(followed ?? []), ...pooled])];
      if (sides.length !== followed?.length) showComparison(loaders.verdict, selection, by, sides, show);
      loadCulprits(selection, view.tags.has(by) ? "" : by);
    } catch (error) {
      // The filters stay visible, because changing them fixes most errors.
      if (!signal.aborted) {
        showFilters(view, view.by ?? likelyTag(tags), tags);
        hideDetails(Boolean(followed));
      }
      throw error;
    }
  });
}

/**
 * A failure here leaves the rest of the page working.
 *
 * @param {View} view @param {Selection} selection @param {string} by @param {Tag[]} tags
 * @returns {Promise<string[] | null>} the tag's values, newest first, unless there is no history
 */
async function loadHistory(view, selection, by, tags) {
  const root = byId("history");
  /** @type {string[] | null} */
  let followed = null;
  root.hidden = !by || view.tags.has(by) || !tags.length;
  if (root.hidden) return null;
  await loaders.history.load(async (signal) => {
    const answer = await ask("history", { ...selection, by, order: view.order, low: view.low }, signal);
    const values = answer.points.map(({ name }) => name).reverse();
    followed = values;
    root.hidden = !values.length;
    /** @param {Step} step */
    const onStep = ({ at, before }) => {
      changeView({ by, candidate: at, baseline: before });
      showComparison(loaders.verdict, selection, by, values, show);
      byId("comparison").focus({ preventScroll: true });
      byId("comparison").scrollIntoView();
    };
    showHistory(root, answer, by, { order: view.order, onStep, onDeleted: show });
  });
  return followed;
}

/**
 * @param {View} view @param {Selection} selection @param {string} by @param {AbortSignal} signal
 * @returns {Promise<string[]>} the pools' values, newest first
 */
async function loadPools(view, selection, by, signal) {
  /** @type {Listing} */
  const listing = {
    low: view.low,
    onTag: (name, value) => change({ tags: new Map(view.tags).set(name, value) }),
    onDeleted: show,
  };
  const answer = await ask("pools", { ...selection, ...(by && { by }) }, signal);
  const { pools } = answer;
  const card = poolsCard(answer, by, view.low, (pool) => {
    showWorst(pools, listing, pool);
    byId("worst").focus();
  });
  byId("pools").replaceChildren(largeRunsNotice(answer.tooLarge, show), ...card);
  byId("worst").hidden = byId("runs").hidden = !pools.length;
  showWorst(pools, listing);
  showRuns(byId("runs"), loaders.runs, selection, listing);
  return pools.flatMap(({ value }) => value ?? []);
}

/** @param {Selection} selection @param {string} by */
function loadCulprits(selection, by) {
  const root = byId("culprits");
  loaders.culprits.load(async (signal) => {
    try {
      const answer = await ask("culprits", { ...selection, ...(by && { by }) }, signal);
      root.replaceChildren(...drawAll(answer.document), largeRunsNotice(answer.tooLarge, show));
      root.hidden = !answer.culprits.length;
    } catch (error) {
      root.hidden &&= signal.aborted;
      throw error;
    }
  });
}

export function openFleet() {
  showHeading("Which release stutters?", "Every stored run: over time, compared and pooled.");
  byId("filters").after(byId("history"));
  byId("actions").append(forget);
  byId("gate").addEventListener("submit", (event) => {
    event.preventDefault();
    keepToken(tokenInput.value.trim());
    tokenInput.value = "";
    show();
  });

  addEventListener("popstate", () => byId("gate").hidden && show());

  if (hasToken()) show();
  else session.then((current) => (current?.name ? show() : lock("")));
}
