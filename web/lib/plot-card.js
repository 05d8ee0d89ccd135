import { colour, createChart } from "./chart.js";
import { button, cardHead, el, setText } from "./dom.js";

const GROUP_COLOURS = 20;
const SAVED_SIZE = { width: 960, height: 440 };
const MARGIN = 20;
const LINE = 22;

/** @typedef {{name: string, colour: string, symbol?: string, isOff?: boolean, onSwitch?: () => void}} Key an entry of the legend */
/** @typedef {ReturnType<typeof createPlotCard>} PlotCard */

/** @param {number} index */
export const groupColour = (index) => `group-${index % GROUP_COLOURS}`;

/** A patch of a colour, or a symbol in it. @param {string} name of the colour @param {string} [symbol] */
export function swatch(name, symbol = "") {
  const element = el("span", { class: symbol ? "symbol" : "swatch", "aria-hidden": "true" }, symbol);
  element.style.color = `var(--${name})`;
  return element;
}

/** @param {Key} key */
function legendEntry({ name, colour, symbol, isOff, onSwitch }) {
  if (!onSwitch) return el("span", {}, swatch(colour, symbol), name);
  const entry = el("button", {
    type: "button",
    "aria-pressed": `${!isOff}`,
    title: "Show or hide",
    "data-repeats": "",
  });
  entry.append(swatch(colour, symbol), name);
  entry.addEventListener("click", onSwitch);
  return entry;
}

/**
 * A chart with a title, a legend and Save plot.
 *
 * @param {HTMLElement} root @param {string} title @param {...Node} tools
 */
export function createPlotCard(root, title, ...tools) {
  const legend = el("p", { class: "legend" });
  const body = el("div", { class: "plot" });
  /** @type {{chart: ReturnType<typeof createChart>, caption: string, keys: Key[]} | undefined} */
  let shown;
  const save = button("Save plot", async () => {
    if (!shown) return;
    const { chart, caption, keys } = shown;
    const { width, height } = chart.plot;
    chart.plot.setSize(SAVED_SIZE);
    // uPlot draws in a microtask, so the page itself is never painted at this size.
    await Promise.resolve();
    saveImage(chart.plot.ctx.canvas, title, caption, keys);
    chart.plot.setSize({ width, height });
  });
  const head = cardHead(title, el("div", { class: "toolbar" }, ...tools, save));
  root.replaceChildren(head, legend, body);

  function clear() {
    shown?.chart.destroy();
    shown = undefined;
    body.replaceChildren();
    legend.replaceChildren();
  }

  /**
   * @param {import("./chart.js").ChartOptions & {title?: string, caption: string, keys: Key[], summary: string}} options
   * @param {(number | null | undefined)[][]} data
   */
  function draw({ caption, keys, summary, ...options }, data) {
    clear();
    title = options.title ?? title;
    setText(head.children[0], title);
    legend.append(...keys.map(legendEntry));
    const chart = createChart(body, options);
    chart.describe(summary);
    chart.plot.setData(/** @type {import("/vendor/uplot/uPlot.esm.js").AlignedData} */ (data));
    shown = { chart, caption, keys: keys.filter((key) => !key.isOff) };
  }
  return { draw, clear };
}

/** @param {HTMLCanvasElement} plot @param {string} title @param {string} caption @param {Key[]} keys */
function saveImage(plot, title, caption, keys) {
  const scale = devicePixelRatio;
  const top = MARGIN + LINE * (2 + keys.length);
  const width = plot.width / scale;
  const image = el("canvas");
  image.width = plot.width + 2 * MARGIN * scale;
  image.height = plot.height + (top + MARGIN) * scale;
  const pen = image.getContext("2d");
  if (!pen) return;
  pen.fillStyle = colour("surface")();
  pen.fillRect(0, 0, image.width, image.height);
  pen.drawImage(plot, Math.round(MARGIN * scale), Math.round(top * scale));
  pen.scale(scale, scale);
  /** @param {string} text @param {number} line @param {string} font @param {string} ink */
  const write = (text, line, font, ink, indent = 0) => {
    pen.font = `${font} ${getComputedStyle(document.body).fontFamily}`;
    pen.fillStyle = colour(ink)();
    pen.fillText(text, MARGIN + indent, MARGIN + 12 + line * LINE, width - indent);
  };
  write(title, 0, "600 16px", "ink");
  write(caption, 1, "13px", "muted");
  keys.forEach((key, i) => {
    write(key.symbol ?? "●", 2 + i, "13px", key.colour);
    write(key.name, 2 + i, "13px", "ink", 18);
  });
  const download = `frametail-${title.toLowerCase().replace(/[^\p{L}\d]+/gu, "-")}.png`;
  el("a", { href: image.toDataURL("image/png"), download }).click();
}
