/** @import { Document, GroupFindings, Trace } from "../lib/types.js" */
import uPlot from "/vendor/uplot/uPlot.esm.js";
import { colour } from "../lib/chart.js";
import { button, el } from "../lib/dom.js";
import { fieldRow, keepingPlace, note, selectField } from "../lib/fields.js";
import * as format from "../lib/format.js";
import { SECONDS_AXIS } from "../lib/frame-plot.js";
import { createPlotCard, groupColour } from "../lib/plot-card.js";
import { query, request } from "../lib/request.js";
import { drawRoles } from "./document.js";

const POINTS_PER_RUN = 1200;
/** More lines than this hide each other. */
const MOST_RUNS_A_GROUP = 10;

/** @typedef {{index: number, runs?: string[], result: GroupFindings}} Overlaid a group, with its place in the plan or else its stored runs */
/** @typedef {{path: string, revision: string, caption: string, groups: Overlaid[], document: Document}} Subject */

/**
 * The frame times of one or two groups' runs, drawn over each other from the scene's start.
 *
 * @param {HTMLElement} root @returns {(subject: Subject) => void}
 */
export function createRunsOverlay(root) {
  const choices = fieldRow();
  const remarks = el("div", { role: "status" });
  const frame = el("div", { class: "chart-card" });
  const card = createPlotCard(frame, "Runs over each other");
  root.replaceChildren(frame, choices, remarks);
  /** @type {Subject} */
  let subject;
  const names = ["", ""];
  let shown = "";

  async function draw() {
    const groups = [...new Set(names)].flatMap(
      (name) => subject.groups.find(({ result }) => result.name === name) ?? [],
    );
    const wanted = JSON.stringify([subject.revision, groups.map(({ index, runs }) => runs ?? index)]);
    if (wanted === shown) return;
    shown = wanted;
    const runs = groups.flatMap(({ index, runs, result }, side) =>
      result.runs.slice(0, MOST_RUNS_A_GROUP).map((run, i) => ({
        path: runs ? `/api/v1/runs/${runs[i]}` : subject.path,
        place: runs ? null : `${index}.${i}`,
        scene: run.scene,
        name: groups.length > 1 ? result.name : (run.name.split("/").at(-1) ?? ""),
        colour: groupColour(groups.length > 1 ? side : i),
      })),
    );
    try {
      const lines = [];
      for (const { path, place, scene } of runs) {
        const stretch = query({ run: place, from: scene.startSeconds, to: scene.endSeconds, points: POINTS_PER_RUN });
        /** @type {Trace} */
        const trace = await request(`${path}/trace?${stretch}`);
        if (wanted !== shown) return;
        lines.push([trace.seconds.map((seconds) => seconds - scene.startSeconds), trace.ms]);
      }
      plot(runs, lines);
      remarks.replaceChildren(...groups.flatMap(({ result }) => remarksOn(result, subject.document)));
    } catch (error) {
      if (wanted !== shown) return;
      shown = "";
      card.clear();
      remarks.replaceChildren(note(`The runs were not drawn. ${format.reason(error)}`), button("Draw again", draw));
    }
  }

  /** @param {{name: string, colour: string}[]} runs @param {number[][][]} lines */
  function plot(runs, lines) {
    if (!lines.length) return card.clear();
    const data = /** @type {number[][]} */ (uPlot.join(/** @type {uPlot.AlignedData[]} */ (lines)));
    card.draw(
      {
        caption: subject.caption,
        keys: [...new Map(runs.map((run) => [run.colour, run])).values()],
        summary: "The frame times of several runs, from the scene's start.",
        unit: "ms",
        emptyMax: 20,
        series: runs.map((run) => ({ stroke: colour(run.colour), alpha: 0.8, width: 1, points: { show: false } })),
        xAxis: SECONDS_AXIS,
        hint: "From the scene's start. Drag to zoom.",
        describePoint(i) {
          const line = runs.findIndex((_run, each) => data[each + 1][i] !== undefined);
          return `At ${data[0][i].toFixed(2)} s · ${format.decimal(data[line + 1][i])} ms · ${runs[line]?.name}`;
        },
      },
      data,
    );
  }

  return (next) => {
    subject = next;
    const all = subject.groups.map(({ result }) => result.name);
    const withSpike = subject.groups.find(({ result }) => result.returningSpikes);
    if (!all.includes(names[0])) names[0] = withSpike?.result.name ?? all[0] ?? "";
    if (!all.includes(names[1])) names[1] = "";
    const options = all.map((name) => [name, name]);
    /** @param {number} side @returns {(name: string) => void} */
    const setter = (side) => (name) => {
      names[side] = name;
      draw();
    };
    keepingPlace(choices, () =>
      choices.replaceChildren(
        selectField("The runs of", options, names[0], setter(0)),
        selectField("And those of", [["", "No other"], ...options], names[1], setter(1)),
      ),
    );
    draw();
  };
}

/** @param {GroupFindings} group @param {Document} found */
const remarksOn = ({ name, runs }, found) => [
  ...drawRoles(found, "returning").filter((notice) => notice.firstChild?.textContent === `${name}:`),
  runs.length > MOST_RUNS_A_GROUP ? note(`The first ${MOST_RUNS_A_GROUP} runs of ${name} are drawn.`) : "",
];
