import { chartStyle } from "../findings/bar-chart.js";
import { byId, el, setText } from "../lib/dom.js";
import * as format from "../lib/format.js";
import { query } from "../lib/request.js";
import { showHeading } from "../lib/stored-page.js";

/** @param {string} text */
export const say = (text) => setText(byId("state"), text);

/** @param {string} path @param {string} label @param {string} file @param {string} className */
export function download(path, label, file, className) {
  const link = el("a", { class: className, href: `${path}/${file}`, download: "" }, label);
  link.addEventListener("click", () => {
    link.search = `${query(chartStyle())}`;
    say("The download starts once its figures have been worked out.");
  });
  return link;
}

/** @param {string} title @param {string} text */
export function showGone(title, text) {
  byId("results").hidden = true;
  byId("actions").replaceChildren();
  showHeading(title, `${text} `);
}

/**
 * Lets nothing else be changed meanwhile.
 *
 * @param {() => Promise<boolean | void>} change gives true if the heading then has something to tell
 */
export async function whileSaving(change) {
  const [results, focused] = [byId("results"), document.activeElement];
  results.inert = true;
  results.ariaBusy = "true";
  const hasNews = await change().catch((error) => {
    say(`Not saved. ${format.reason(error)}`);
    return true;
  });
  results.inert = false;
  results.ariaBusy = "false";
  const name = focused?.textContent;
  const same = [...results.querySelectorAll("button")].find(({ textContent }) => textContent === name);
  if (hasNews) scrollTo({ top: 0 });
  (hasNews || !same ? byId("title") : same).focus({ preventScroll: true });
}
