/** @import { Tag, View } from "./types.js" */

import { counted, LOWS } from "../findings/wording.js";
import { el } from "../lib/dom.js";
import { fieldRow, labelled, selectField } from "../lib/fields.js";
import { filterChip } from "../lib/library.js";
import { ORDERS, TIMES } from "./address.js";

const SOURCES = [
  ["", "Usual"],
  ["true", "Unverified, from apps"],
];

/** @param {View} view @param {string} by @param {Tag[]} tags @param {(change: Partial<View>) => void} change */
export function filters(view, by, tags, change) {
  const times = [...TIMES].map(([key, { name }]) => [key, name]);
  const groupings = new Map([["", "Nothing"]]);
  if (by) groupings.set(by, by);
  for (const { name, values } of tags) if (name) groupings.set(name, `${name} (${counted(values, "value")})`);
  const days = [
    dayField("First day", view.firstDay, (firstDay) => change({ firstDay })),
    dayField("Last day", view.lastDay, (lastDay) => change({ lastDay })),
  ];
  return [
    fieldRow(
      selectField("Started", times, view.time, (time) => change({ time })),
      ...(view.time === "days" ? days : []),
      selectField("Group by", groupings, by, (by) => change({ by, baseline: null, candidate: null })),
      selectField("Order by", ORDERS, view.order, (order) => change({ order, baseline: null, candidate: null })),
      selectField("Meaning of a low", LOWS, view.low, (low) => change({ low: /** @type {View["low"]} */ (low) })),
      selectField("Runs", SOURCES, view.unverified ?? "", (chosen) => change({ unverified: chosen ? "true" : null })),
      tagField((name, value) => change({ tags: new Map(view.tags).set(name, value) })),
    ),
    el("div", { class: "actions" }, ...[...view.tags].map(([name, value]) => chip(view, name, value, change))),
  ];
}

/**
 * Waits for Enter or for the focus to leave, since a half-typed date is a valid one too.
 *
 * @param {string} label @param {string} day @param {(day: string) => void} onChange
 */
function dayField(label, day, onChange) {
  const input = el("input", { type: "date", name: label, min: "1970-01-02", max: "9998-12-30", value: day });
  let typing = false;
  let reported = day;
  const report = () => {
    if (input.value === reported || !input.validity.valid) return;
    reported = input.value;
    onChange(reported);
  };
  input.addEventListener("keydown", ({ key }) => {
    typing = true;
    if (key === "Enter") report();
  });
  input.addEventListener("pointerdown", () => {
    typing = false;
  });
  input.addEventListener("change", () => typing || report());
  input.addEventListener("blur", report);
  return labelled(label, input);
}

/** @param {(name: string, value: string) => void} onAdd */
function tagField(onAdd) {
  const input = el("input", {
    type: "text",
    name: "Filter",
    placeholder: "name=value",
    pattern: "[^=]+=.*",
    title: "A tag's name, an equals sign and its value",
    required: "",
    autocapitalize: "off",
    autocomplete: "off",
  });
  const form = el(
    "form",
    { class: "entry" },
    labelled("Only runs with a tag", input),
    el("button", { class: "button", type: "submit" }, "Filter"),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const [name, ...value] = input.value.split("=");
    onAdd(name.trim(), value.join("=").trim());
  });
  return form;
}

/** @param {View} view @param {string} name @param {string} value @param {(change: Partial<View>) => void} change */
function chip(view, name, value, change) {
  const others = new Map([...view.tags].filter(([other]) => other !== name));
  return filterChip(name, value, () => change({ tags: others }));
}
