/** @import { Label, ViewTab } from "../lib/types.js" */
/** @import { Question, Saved } from "./types.js" */
import { counted } from "../findings/wording.js";
import { runPagePath } from "../lib/api.js";
import { button, byId, cardHead, el } from "../lib/dom.js";
import { fieldRow, fold, keepingPlace, note, numberField, selectField, textField } from "../lib/fields.js";
import * as format from "../lib/format.js";
import { labelFilter } from "../lib/library.js";
import { ORDERS } from "./address.js";
import { showRules } from "./rules.js";

const DAYS = [
  ["", "Its latest day"],
  ["all", "All its runs"],
];

/** @typedef {(changes: Partial<Question>) => void} Save */

/** @param {Saved} saved @param {Label[]} labels @param {Save | null} save null for a reader */
export function showEditor({ view, tabs }, labels, save) {
  const shown = [...new Set(tabs.flatMap(({ findings }) => findings.configurations))];
  const rules = { ...view, baseline: shown.includes(view.baseline) ? view.baseline : (shown[0] ?? "") };
  if (!save) return showRules(byId("view-rules"), rules, shown, null);
  /** @type {Partial<Question>} */
  const draft = {};
  const names = [...new Set([view.rows, view.columns, view.tabs, ...labels.map(({ name }) => name)])].filter(Boolean);
  /** @param {string} title @param {"rows" | "columns" | "tabs"} key */
  const axis = (title, key) =>
    selectField(
      title,
      [...(key === "columns" ? [] : [["", "None"]]), ...names.map((name) => [name, name])],
      view[key],
      (name) => {
        draft[key] = name;
      },
    );
  const filter = el("div");
  const filterField = el("div");
  /** @param {Record<string, string>} chosen */
  function showFilter(chosen) {
    draft.filter = chosen;
    const { field, chips } = labelFilter(labels, chosen, showFilter);
    keepingPlace(filterField, () => filterField.replaceChildren(field));
    filter.replaceChildren(chips);
  }
  showFilter(view.filter);
  const axes = fieldRow(
    axis("Rows", "rows"),
    axis("Columns", "columns"),
    axis("Tabs", "tabs"),
    selectField("A cell has", DAYS, view.allDays ? "all" : "", (days) => {
      draft.allDays = Boolean(days);
    }),
    view.rows
      ? ""
      : selectField("Order by", ORDERS, view.order, (order) => {
          draft.order = /** @type {Question["order"]} */ (order);
        }),
    filterField,
  );
  const columns = columnFields([...shown, ...view.leftOutColumns], view);
  const putBack = button(`Put ${counted(view.leftOutRuns.length, "run")} back`, () => save({ leftOutRuns: [] }));
  showRules(
    byId("view-rules"),
    rules,
    shown,
    ({ baseline, ...rest }) => {
      // What names a column or a row means nothing once another label makes those.
      const ofColumns =
        (draft.columns ?? view.columns) === view.columns
          ? { ...columns.read(), ...(baseline !== rules.baseline && { baseline }) }
          : { baseline: "", prices: {}, leftOutColumns: [] };
      save({ ...draft, ...rest, ...ofColumns, ...((draft.rows ?? view.rows) !== view.rows && { scenes: {} }) });
    },
    { fields: [axes, filter, columns.element], actions: view.leftOutRuns.length ? [putBack] : [] },
  );
}

/** @param {string[]} names @param {Question} view */
function columnFields(names, view) {
  const currency = textField("Currency", view.currency);
  const fields = names.map((name) => {
    const tick = el("input", { type: "checkbox", name: `Show ${name}` });
    tick.checked = !view.leftOutColumns.includes(name);
    const price = numberField("Price", Object.hasOwn(view.prices, name) ? view.prices[name] : null, {
      min: 0.01,
      blank: "none",
    });
    price.input.name = `Price of ${name}`;
    return { name, tick, price, element: el("div", {}, el("label", { class: "tick" }, tick, name), price.element) };
  });
  return {
    element: fold("Columns and prices", fieldRow(...fields.map(({ element }) => element)), fieldRow(currency.element)),
    read: () => ({
      currency: currency.input.value.trim(),
      leftOutColumns: fields.filter(({ tick }) => !tick.checked).map(({ name }) => name),
      prices: Object.fromEntries([
        ...Object.entries(view.prices).filter(([name]) => !names.includes(name)),
        ...fields.flatMap(({ name, price }) => (price.read() ? [[name, price.read()]] : [])),
      ]),
    }),
  };
}

/**
 * One row's runs. An editor can leave one out, or trim the scene for all.
 *
 * @param {Question} view @param {ViewTab} tab @param {string} row @param {Save | null} save
 */
export function showRow(view, tab, row, save) {
  const key = view.rows ? row : "";
  const cells = tab.cells.filter((cell) => cell.row === row);
  const items = cells.flatMap(({ column, runs }) => {
    const group = tab.findings.results[row].groups.find(({ name }) => name === column);
    return runs.map((id, i) => {
      const run = group?.runs[i];
      const leaveOut = button("Leave out", () => save?.({ leftOutRuns: [...view.leftOutRuns, id] }));
      leaveOut.ariaLabel = `Leave out ${run?.name}`;
      const remarks = [
        column,
        `${format.decimal(run?.trimmed.averageFps)} FPS`,
        ...(run?.warnings ?? []).map(({ code }) => code),
      ];
      return el(
        "li",
        {},
        el("a", { href: runPagePath(id) }, run?.name ?? ""),
        note(remarks.join(" · ")),
        save ? leaveOut : "",
      );
    });
  });
  const scene = Object.hasOwn(view.scenes, key) ? view.scenes[key] : null;
  const start = numberField("Scene starts, s", scene?.startSeconds ?? 0, { min: 0 });
  const end = numberField("Scene ends, s", scene?.endSeconds ?? null, { min: 0, blank: "with the log" });
  const trim = el(
    "form",
    {},
    fieldRow(start.element, end.element, el("button", { class: "button" }, "Trim every run")),
  );
  trim.addEventListener("submit", (event) => {
    event.preventDefault();
    const wanted = { startSeconds: start.read() ?? 0, endSeconds: end.read() };
    const others = Object.entries(view.scenes).filter(([name]) => name !== key);
    save?.({
      scenes: Object.fromEntries([...others, ...(wanted.startSeconds || wanted.endSeconds ? [[key, wanted]] : [])]),
    });
  });
  keepingPlace(byId("row"), () =>
    byId("row").replaceChildren(
      cardHead(`The runs of ${row}`),
      save ? trim : "",
      fold(counted(items.length, "run"), el("ul", { class: "rows" }, ...items)),
    ),
  );
}
