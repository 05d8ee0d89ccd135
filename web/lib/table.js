import { el } from "./dom.js";

/**
 * @template Row
 * @typedef {[head: string, className: string, cell: (row: Row) => Node | string | (Node | string)[]]} Column
 */

/**
 * A table whose first column names the row.
 *
 * @template Row
 * @param {Column<Row>[]} columns @param {Row[]} rows @param {Record<string, string>} [attributes]
 */
export function columnTable(columns, rows, attributes) {
  const head = columns.map(([name, className]) => el("th", { scope: "col", class: className }, name));
  const body = rows.map((row) =>
    columns.map(([, className, cell], i) =>
      el(i ? "td" : "th", i ? { class: className } : { scope: "row" }, ...[cell(row)].flat()),
    ),
  );
  return el(
    "table",
    attributes,
    el("thead", {}, el("tr", {}, ...head)),
    el("tbody", {}, ...body.map((cells) => el("tr", {}, ...cells))),
  );
}

/**
 * Such a table in which every other column holds numbers.
 *
 * @param {string[]} heads @param {(Node | string)[][]} rows @param {Record<string, string>} [attributes]
 */
export function numberTable(heads, rows, attributes) {
  /** @type {Column<(Node | string)[]>[]} */
  const columns = heads.map((head, i) => [head, i ? "numeric" : "", (row) => row[i] ?? ""]);
  return columnTable(columns, rows, attributes);
}
