import { button, cardHead, el, setText } from "../lib/dom.js";
import { fieldRow, fold, selectField, textField } from "../lib/fields.js";
import * as format from "../lib/format.js";
import { query, request } from "../lib/request.js";
import { copyTable } from "./copy-table.js";

const TYPING_PAUSE_MS = 250;
const PREVIEW_WIDTH = { least: 240, most: 960 };
const PNG_SCALE = 2;
const THEMES = [
  ["", "As this page"],
  ["light", "Light"],
  ["dark", "Dark"],
];
const prefersDark = matchMedia("(prefers-color-scheme: dark)");

/**
 * @typedef {object} Subject
 * @property {string} path of a study or a suite in the API
 * @property {string} revision
 * @property {string[]} names those that can be highlighted
 * @property {string | null} scene null for a study, and for a suite's overall chart
 * @property {Record<string, string | null>} [part] which of a view's charts
 */

/** The user's choices are kept in the page's address, so that they outlast a reload and go along with the link. */
export const chosen = {
  /** @param {string} key */
  get: (key) => new URLSearchParams(location.search).get(key) ?? "",
  /** @param {string} key @param {string} value */
  set(key, value) {
    const url = new URL(location.href);
    if (value) url.searchParams.set(key, value);
    else url.searchParams.delete(key);
    history.replaceState(null, "", url);
  },
};

export const chartStyle = () => ({
  title: chosen.get("title"),
  subtitle: chosen.get("subtitle"),
  highlight: chosen.get("highlight"),
  theme: chosen.get("theme") || (prefersDark.matches ? "dark" : "light"),
});

/** @param {string} svg */
const addressOf = (svg) => `data:image/svg+xml,${encodeURIComponent(svg)}`;

/**
 * Shows the bar chart that the server draws, with the controls for an article and the table of runs.
 *
 * @param {HTMLElement} root @param {...Node} tools
 * @returns {(subject: Subject) => void}
 */
export function createBarChart(root, ...tools) {
  const image = el("img", { alt: "" });
  const frame = el("div", { class: "bar-chart" }, image);
  const status = el("p", { class: "note", role: "status" });
  const highlight = el("div");
  const csv = el("a", { class: "button", download: "" }, "CSV");
  /** @type {Subject} */
  let subject;
  let shownPath = "";
  let timer = 0;

  /** @param {number | null} width */
  const chartPath = (width) =>
    `${subject.path}/chart.svg?${query({ scene: subject.scene, ...subject.part, ...chartStyle(), width })}`;

  async function draw() {
    if (!subject || !frame.clientWidth) return;
    const path = chartPath(Math.min(PREVIEW_WIDTH.most, Math.max(PREVIEW_WIDTH.least, frame.clientWidth)));
    const wanted = path + subject.revision;
    if (wanted === shownPath) return;
    shownPath = wanted;
    try {
      const svg = await request(path);
      if (wanted !== shownPath) return;
      image.src = addressOf(svg);
      image.alt =
        new DOMParser().parseFromString(svg, "image/svg+xml").documentElement.getAttribute("aria-label") ?? "";
      frame.classList.remove("stale");
      setText(status, "");
    } catch (error) {
      if (wanted !== shownPath) return;
      shownPath = "";
      frame.classList.add("stale");
      status.replaceChildren(`The chart was not redrawn. ${format.reason(error)} `, button("Draw again", draw));
    }
  }

  function drawSoon() {
    clearTimeout(timer);
    timer = setTimeout(draw, TYPING_PAUSE_MS);
  }

  /** @param {string} key @returns {(value: string) => void} */
  const setter = (key) => (value) => {
    chosen.set(key, value);
    drawSoon();
  };

  /** @param {string} label @param {() => Promise<string>} action gives what to tell the user */
  const tool = (label, action) =>
    button(label, async () => setText(status, await action().catch((error) => `That failed. ${format.reason(error)}`)));

  /** @param {string} extension @param {(svgAddress: string) => Promise<string> | string} convert */
  async function save(extension, convert) {
    const href = await convert(addressOf(await request(chartPath(null))));
    el("a", { href, download: `frametail-${subject.scene ?? "chart"}.${extension}` }).click();
    return "";
  }

  root.replaceChildren(
    cardHead(
      "Chart",
      el(
        "div",
        { class: "toolbar" },
        tool("Save PNG", () => save("png", toPng)),
        tool("Save SVG", () => save("svg", (address) => address)),
        tool("Copy table", () => copyTable(`${subject.path}/runs.json`)),
        csv,
      ),
    ),
    ...tools,
    fold(
      "Title, highlight and theme",
      fieldRow(
        textField("Chart title", chosen.get("title"), setter("title")).element,
        textField("Subtitle", chosen.get("subtitle"), setter("subtitle")).element,
        highlight,
        selectField("Theme", THEMES, chosen.get("theme"), setter("theme")),
      ),
    ),
    status,
    frame,
  );
  new ResizeObserver(drawSoon).observe(frame);
  prefersDark.addEventListener("change", draw);

  return (next) => {
    subject = next;
    csv.href = `${subject.path}/runs.csv?excel=true`;
    const names = [["", "Nothing"], ...subject.names.map((name) => [name, name])];
    const current = subject.names.includes(chosen.get("highlight")) ? chosen.get("highlight") : "";
    highlight.replaceChildren(selectField("Highlight", names, current, setter("highlight")));
    draw();
  };
}

/** @param {string} svgAddress */
async function toPng(svgAddress) {
  const image = el("img", { src: svgAddress });
  await image.decode();
  const canvas = el("canvas");
  canvas.width = PNG_SCALE * image.naturalWidth;
  canvas.height = PNG_SCALE * image.naturalHeight;
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.toDataURL("image/png");
}
