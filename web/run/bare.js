import { causeKey, limitKey } from "../diagnosis/symbols.js";
import { spotSampleWarning } from "../lib/api.js";
import { el, setText } from "../lib/dom.js";
import { HEADLINE, MAIN, readFigure } from "../lib/figures.js";
import * as format from "../lib/format.js";
import { WINDOW_SECONDS, watchRun } from "./watch.js";

const FIGURES = [HEADLINE[0], MAIN[0], HEADLINE[1], ...MAIN.filter(({ key }) => key === "worstMs")];

/** @param {import("../lib/types.js").Spike} spike */
const causeOf = (spike) => (spike.cause === "unknown" ? "" : ` (${causeKey(spike).name})`);

/**
 * Four figures, with the limit and the last spike, on a transparent page, to lay over a video.
 *
 * @param {string} id @param {boolean} recentOnly
 */
export function showBareView(id, recentOnly) {
  const numbers = FIGURES.map(() => el("span", { class: "number" }, format.decimal(null)));
  const cells = FIGURES.map(({ key, name, unit }, i) =>
    el("div", { "data-figure": key }, el("dt", {}, name), el("dd", {}, numbers[i], el("small", {}, ` ${unit}`))),
  );
  const caption = el("p", { role: "status" });
  const why = el("p", { class: "why" });
  const view = el("main", { class: "stale" }, el("dl", {}, ...cells), caption, why);
  document.documentElement.classList.add("bare");
  document.body.replaceChildren(view);

  /** @param {string} text @param {boolean} stale */
  const say = (text, stale) => {
    setText(caption, text);
    view.classList.toggle("stale", stale);
  };
  watchRun(id, {
    onRun(run) {
      const isSampled = Boolean(spotSampleWarning(run));
      const figures = recentOnly && !isSampled ? run.recent : run;
      if (!figures) return;
      for (const [i, figure] of FIGURES.entries()) {
        setText(numbers[i], format.decimal(readFigure(figure, figures).value));
      }
      const span = recentOnly ? `Last ${WINDOW_SECONDS} seconds` : "Whole run";
      const state = run.stalled ? "waiting for frames" : run.state !== "streaming" && run.state;
      const gaps = figures.stats.gaps && `left out: ${format.gaps(figures.stats.gaps)}`;
      const diagnosis = isSampled ? null : run.diagnosis;
      const spike = diagnosis?.spikes.at(-1);
      const causes = [
        diagnosis && diagnosis.limit !== "unknown" && `Limit: ${limitKey(diagnosis).name}`,
        spike && `Last spike: ${format.count(spike.ms)} ms at ${format.clock(spike.atSeconds)}${causeOf(spike)}`,
      ];
      setText(why, causes.filter(Boolean).join(" · "));
      say(
        [isSampled ? "Spot samples only: no low is a true one" : span, state, gaps].filter(Boolean).join(" · "),
        run.stalled || run.state === "interrupted",
      );
    },
    onGone: () => say("No such run", true),
    onTrouble: () => say("Reconnecting…", true),
  });
}
