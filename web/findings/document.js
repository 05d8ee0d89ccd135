/** @import { Block, Cell, Span } from "./blocks.js" */
import { el } from "../lib/dom.js";
import { swatch } from "../lib/plot-card.js";

// The markup is that of HtmlRenderer.java, so that pages and reports share document.css.

/** @template {Block["block"]} Kind @typedef {Extract<Block, {block: Kind}>} BlockOf */
/** @typedef {{blocks: object[]}} Blocks a document, or a section of one */

const SECTION_TAGS = /** @type {const} */ ({
  part: ["section", "h2"],
  card: ["article", "h2"],
  group: ["div", "h3"],
  detail: ["details", "summary"],
  aside: ["details", "summary"],
});

/** The outermost blocks that have a role, in order. @param {Blocks | Block | undefined} parent @param {string} role @returns {Block[]} */
export function find(parent, role) {
  const blocks = /** @type {Block[]} */ (parent && "blocks" in parent ? parent.blocks : []);
  return blocks.flatMap((block) =>
    "role" in block && block.role.split(" ").includes(role) ? [block] : find(block, role),
  );
}

/** @param {Blocks | Block | undefined} parent @param {...string} roles */
export const drawRoles = (parent, ...roles) => roles.flatMap((role) => find(parent, role)).map(draw);

/** @param {Blocks} parent */
export const drawAll = ({ blocks }) => /** @type {Block[]} */ (blocks).map(draw);

/** @param {Block} block @returns {HTMLElement} */
export function draw(block) {
  switch (block.block) {
    case "Section": {
      const [whole, heading] = SECTION_TAGS[block.kind];
      const head = block.heading.length ? [el(heading, {}, ...spans(block.heading))] : [];
      return el(whole, { class: block.role }, ...head, ...block.blocks.map(draw));
    }
    case "Paragraph":
      return el("p", { class: block.role }, ...spans(block.spans));
    case "Bullets":
      return el(
        "ul",
        { class: block.role },
        ...block.items.map((item) => el("li", { class: item.role }, ...spans(item.spans))),
      );
    case "Facts":
      return el("dl", { class: block.role }, ...block.facts.map(fact));
    case "Table":
      return table(block);
    case "Cards":
      return el("div", { class: "findings" }, ...block.cards.map(card));
  }
}

/** @param {Span[]} all */
const spans = (all) => all.map(({ kind, text }) => el("span", { class: kind }, text));

/** @template {HTMLElement} Styled @param {Styled} element @param {Partial<CSSStyleDeclaration>} style */
function styled(element, style) {
  Object.assign(element.style, style);
  return element;
}

/** @param {BlockOf<"Facts">["facts"][number]} fact */
function fact({ name, value, unit, shares }) {
  const content = shares.length
    ? [
        el(
          "p",
          { class: "shares" },
          ...shares.map(({ key, share }) => styled(swatch(key.colour), { flex: `${share}` })),
        ),
        el("p", { class: "legend" }, ...shares.map(({ key }) => el("span", {}, swatch(key.colour), key.name))),
      ]
    : [value.text ?? "", el("small", {}, ` ${unit}`)];
  return el("div", {}, el("dt", {}, name), el("dd", { class: value.tone ?? "" }, ...content));
}

/** @param {BlockOf<"Table">} table */
function table({ role, caption, columns, headings, rows }) {
  /** @param {Cell[]} cells @param {boolean} isHead */
  const row = (cells, isHead) =>
    el(
      "tr",
      {},
      ...cells.map(({ text = "", tone = "", notes = [], key }, i) =>
        el(
          isHead || !i ? "th" : "td",
          {
            class: `${columns[i] === "r" ? "numeric" : ""} ${tone}`,
            ...((isHead || !i) && { scope: isHead ? "col" : "row" }),
          },
          key ? swatch(key.colour, key.symbol) : "",
          text,
          ...notes.map((note) => el("small", {}, note)),
        ),
      ),
    );
  const head = row(
    headings.map((text) => ({ text })),
    true,
  );
  const body = rows.map((cells) => row(cells, false));
  return el(
    "div",
    { class: "scrolls", tabindex: "0" },
    el(
      "table",
      { class: role },
      caption && el("caption", {}, caption),
      el("thead", {}, head),
      el("tbody", {}, ...body),
    ),
  );
}

/** @param {BlockOf<"Cards">["cards"][number]} card */
function card({ figure, name, values, tone, verdict, change, interval, explanation }) {
  /** @param {string} part @param {number} from @param {number} to @param {...Node} label */
  const mark = (part, from, to, ...label) =>
    styled(el("span", { class: part }, ...label), { left: `${from}%`, right: `${100 - to}%` });
  const bar =
    interval &&
    el(
      "div",
      { class: "interval", "aria-hidden": "true" },
      mark("tolerance", 50 - interval.tolerance, 50 + interval.tolerance, el("small", {}, interval.toleranceLabel)),
      mark("range", interval.low, interval.high),
      mark("point", interval.estimate, interval.estimate),
    );
  return el(
    "div",
    { class: `finding ${tone}`, "data-figure": figure },
    el("p", { class: "strong" }, name),
    el("p", { class: "outcome" }, verdict, " ", el("span", {}, change)),
    el("p", { class: "note" }, values),
    bar ?? "",
    el("p", { class: "note" }, explanation),
  );
}
