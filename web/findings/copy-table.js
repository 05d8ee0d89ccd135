import { copyWithoutApi } from "../lib/clipboard.js";
import { el } from "../lib/dom.js";
import { request } from "../lib/request.js";
import { counted } from "./wording.js";

/** @typedef {{columns: string[], rows: string[][], textColumns?: number}} Sheet */

/** The scene, the configuration and the run: the user's own words. */
const TEXT_COLUMNS = 3;
/** How LibreOffice and Google Sheets are told that driver 560.70 is not the number 560.7. */
const AS_TEXT = ` sdnum="1033;0;@" data-sheets-numberformat='{"1":1}'`;
/** Excel wants a style. The clipboard API parses what it is given, and the page's policy allows none. */
const EXCEL_STYLE = ` style='mso-number-format:"\\@"'`;

/** @param {Sheet} sheet */
const asText = ({ columns, rows }) =>
  [columns, ...rows]
    .map((row) => row.map((cell) => (/["\t\r\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell)).join("\t"))
    .join("\n");

/** @param {Sheet} sheet @param {string} style */
function asHtml({ columns, rows, textColumns = TEXT_COLUMNS }, style) {
  /** @param {string} text @param {number} column */
  const cell = (text, column) =>
    `<td${column < textColumns ? style + AS_TEXT : ""}>${el("td", {}, text).innerHTML}</td>`;
  return `<table>${[columns, ...rows].map((row) => `<tr>${row.map(cell).join("")}</tr>`).join("")}</table>`;
}

const FORMATS = Object.entries({ "text/plain": asText, "text/html": asHtml });

/** Puts one row for each run on the clipboard. @param {string} path */
export const copyTable = (path) => copy(request(path), (sheet) => counted(sheet.rows.length, "run"));

/** Puts tables on the clipboard as they read, with their verdicts. @param {HTMLTableElement[]} tables */
export function copyShown(tables) {
  /** An apostrophe keeps a spreadsheet from running a name as a formula. @param {Element} cell */
  const textOf = (cell) =>
    [...cell.childNodes]
      .map((part) => part.textContent?.trim())
      .filter(Boolean)
      .join(" ")
      .replace(/^(?=[=+@-])(?![+-][\d.,]+%?$)/, "'");
  const [columns = [], ...rows] = tables.flatMap((table) => [...table.rows].map((row) => [...row.cells].map(textOf)));
  return copy(Promise.resolve({ columns, rows, textColumns: Number.POSITIVE_INFINITY }), () =>
    counted(tables.length, "table"),
  );
}

/**
 * Call it during the click.
 *
 * @param {Promise<Sheet>} loading @param {(sheet: Sheet) => string} nameOf
 * @returns {Promise<string>} what to tell the user
 */
async function copy(loading, nameOf) {
  let isCopied = true;
  try {
    // Safari lets a page write only during the click, but takes a promise of the content.
    const blobs = FORMATS.map(([type, write]) => [
      type,
      loading.then((sheet) => new Blob([write(sheet, "")], { type })),
    ]);
    for (const [, blob] of blobs) Promise.resolve(blob).catch(() => {});
    await navigator.clipboard.write([new ClipboardItem(Object.fromEntries(blobs))]);
  } catch {
    isCopied = false;
  }
  // The older way keeps the style.
  const sheet = await loading;
  const styled = Object.fromEntries(FORMATS.map(([type, write]) => [type, write(sheet, EXCEL_STYLE)]));
  if (!copyWithoutApi(styled) && !isCopied) return "This browser would not copy the table. Take the CSV instead.";
  return `Copied ${nameOf(sheet)}, ready to paste into a spreadsheet.`;
}
