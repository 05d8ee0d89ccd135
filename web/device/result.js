import { sendsNothing } from "../lib/contribute.js";
import { frameClockStepMs } from "../lib/display.js";
import { distributionChart } from "../lib/distribution.js";
import { button, byId, cardHead, el } from "../lib/dom.js";
import * as format from "../lib/format.js";
import { PARTS, scoreOf } from "../population/score.js";
import { PASSES, workload } from "../population/workload.js";
import { savePicture } from "./picture.js";
import { createSpeedChart } from "./speed-chart.js";
import { caveats, signed, standing } from "./wording.js";

/** @typedef {import("./types.js").LastRun} LastRun */
/** @typedef {import("./types.js").ScoredRun} ScoredRun */
/** @typedef {{testAgain: () => void, sendAgain: () => void}} Actions */

/** @param {ScoredRun} run @param {Actions} actions */
function scoreCard({ at, outcome }, { testAgain, sendAgain }) {
  const { result, scale, sharing, canSendAgain } = outcome;
  const [place, basis] = standing(outcome);
  const ladder = scale.tiers.map(({ name }) => el("li", { "aria-current": `${name === result.tier}` }, name)).reverse();
  const buttons = el(
    "p",
    { class: "actions" },
    button("Save as picture", () => savePicture(outcome), "button primary"),
    button("Test again", testAgain, "button again"),
  );
  if (canSendAgain)
    buttons.append(Object.assign(button("Send again", sendAgain, "button again"), { id: "send-again" }));
  return el(
    "div",
    { class: "card verdict-card" },
    cardHead(`Your ${scale.type}`, el("time", { class: "note", datetime: at }, format.dateTime(at))),
    el(
      "div",
      { class: "score-line" },
      el("p", {}, el("span", { id: "score" }, format.decimal(result.score)), el("span", { class: "note" }, " / 100")),
      el("p", { id: "tier" }, result.tier),
    ),
    el("ol", { class: "ladder", "aria-label": "Tiers" }, ...ladder),
    el("p", { id: "basis" }, el("strong", {}, place), " ", basis),
    el("p", { id: "shared", class: canSendAgain ? "note warning" : "note", role: "status" }, sharing),
    buttons,
  );
}

/** Offers to send the run again only while measurements may be sent. */
export function showSendAgain() {
  document.getElementById("send-again")?.toggleAttribute("hidden", sendsNothing());
}

/** @param {import("../lib/types.js").Verdict} result @param {LastRun | undefined} last */
function partsCard({ score, parts, measurements, yardstick }, last) {
  const rows = PARTS.map(({ key, field, name, points, show }) => {
    const meter = el("div", { class: "meter" });
    meter.style.setProperty("--share", `${parts[key]}`);
    const change = last ? ` (${signed(100 * (measurements[field] / last.measurements[field] - 1))}%)` : "";
    return el(
      "li",
      { "data-part": key },
      el("strong", {}, name),
      el("span", { class: "note" }, `${show(measurements[field])}${change} of ${show(yardstick[field])}`),
      el("span", { class: "points" }, `${format.decimal(points * parts[key])} / ${points}`),
      meter,
    );
  });
  // The last run is scored afresh, so that a new yardstick does not look like a change in the device.
  const since = last
    ? `${signed(score - scoreOf(last.measurements, yardstick).score)} points since this browser’s last run, ${format.dateTime(last.at)}. Each part’s change is in brackets.`
    : "Run the test again to see how much the result moves.";
  return el(
    "div",
    { class: "card" },
    cardHead("Where the points come from", el("span", { class: "tally" }, "against an estimated strong desktop")),
    el("ul", { class: "parts" }, ...rows),
    el("p", { id: "since", class: "note" }, since),
  );
}

/** @param {string} title @param {[key: string, name: string, value: string, meaning: string][]} figures */
function figuresCard(title, figures) {
  const rows = figures.map(([key, name, value, meaning]) =>
    el(
      "div",
      { "data-figure": key },
      el("dt", {}, name),
      el("dd", { class: "value" }, value),
      el("dd", { class: "meaning" }, meaning),
    ),
  );
  return el("div", { class: "card" }, el("h2", {}, title), el("dl", { class: "figure-rows" }, ...rows));
}

/** @param {import("../lib/types.js").Measurements} m */
const processorCard = (m) =>
  figuresCard("Processor", [
    [
      "cpuOpsPerSecond",
      "Processor score",
      format.megaOps(m.cpuOpsPerSecond),
      "Millions of operations a second, in the middle pass of three.",
    ],
    [
      "workers",
      "Workers",
      format.count(m.workers),
      "One for each core that the browser reports, which may not be all.",
    ],
    [
      "fastestWorker",
      "Fastest worker",
      format.megaOps(m.fastestWorkerOpsPerSecond),
      "The best rate of one worker while all were busy.",
    ],
    [
      "workerGap",
      "Fastest to slowest",
      format.percent(m.workerGap),
      "A wide gap suggests a mix of fast and slow cores.",
    ],
    [
      "throttling",
      "Throttling",
      m.throttling ? "Detected" : "None seen",
      "Whether work came to take over a quarter longer, and stayed so.",
    ],
  ]);

/** @param {import("../lib/types.js").Measurements} m */
const renderCard = (m) =>
  figuresCard("Screen and render", [
    [
      "refreshHz",
      "Refresh rate",
      `${format.decimal(m.refreshHz)} Hz`,
      "The browser’s rate just now; the screen itself may be faster.",
    ],
    ["averageFps", "Average", `${format.decimal(m.averageFps)} FPS`, `Over ${format.frames(m.renderFrames)}.`],
    [
      "low1Fps",
      "1% low (mean of slowest)",
      `${format.decimal(m.low1Fps)} FPS`,
      "The average rate of the slowest 1% of frames.",
    ],
    ["consistency", "Consistency", format.percent(m.consistency), "The 1% low as a share of the average. Not scored."],
    ["worstMs", "Worst frame", `${format.decimal(m.worstMs)} ms`, "The longest wait between two frames."],
    ["hitches", "Hitches", format.count(m.hitches), "Frames that took more than twice as long as the median."],
  ]);

/** @type {ReturnType<typeof createSpeedChart> | undefined} */
let chart;

/** @param {ScoredRun} run @param {Actions} actions */
export function showResult(run, actions) {
  const { timings, last } = run;
  const { result, scale } = run.outcome;
  const root = byId("result");
  const speed = el("div", { id: "speed", class: "card chart-card wide" }, cardHead("Processor speed over time"));
  chart?.destroy();
  root.replaceChildren(scoreCard(run, actions), partsCard(result, last));
  showSendAgain();
  const clockStepMs = frameClockStepMs([...timings.refreshGapsMs, ...timings.render.passes.flat()]);
  const notes = caveats(result.measurements, clockStepMs);
  if (notes.length) root.append(el("div", { class: "notice wide" }, ...notes.map((text) => el("p", {}, text))));
  if (result.basis === "population") {
    const head = cardHead(
      `Among ${scale.type}s`,
      el("a", { class: "note", href: `/scale${location.search}` }, "The whole scale"),
    );
    root.append(el("div", { class: "card wide" }, head, distributionChart(scale, result.score)));
  }
  root.append(processorCard(result.measurements), renderCard(result.measurements), speed);
  root.hidden = false;
  chart = createSpeedChart(speed, { passes: PASSES, passMs: workload.passMs, pointsPerPass: 10 });
  chart.show(timings.cpu.passes);
}
