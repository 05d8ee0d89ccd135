/** @import { Document, SuiteFindings } from "../lib/types.js" */
import { chosen, createBarChart } from "../findings/bar-chart.js";
import { copyShown } from "../findings/copy-table.js";
import { draw, drawRoles, find } from "../findings/document.js";
import { createRunsOverlay } from "../findings/runs-overlay.js";
import { counted } from "../findings/wording.js";
import { button, byId, el, setText } from "../lib/dom.js";
import { fieldRow, fold, keepingPlace, note, segments, selectField } from "../lib/fields.js";
import * as format from "../lib/format.js";
import { query, request } from "../lib/request.js";

/**
 * @typedef {object} Subject a suite, or one tab of a view
 * @property {string} path in the API
 * @property {string | null} tab
 * @property {string} revision
 * @property {SuiteFindings} findings
 * @property {string[][]} charts the figures that can be drawn, if there is a choice
 * @property {string[]} skipped
 * @property {((scene: string, configuration: string) => {index: number, runs?: string[]}) | null} placeOf where a cell's frames are to be had
 * @property {(scene: string | null) => void} [onScene]
 */

export const showFindings = createFindings();

/** The chart and the parts below it show the chosen scene. @returns {(subject: Subject) => void} */
function createFindings() {
  const sceneChoice = fieldRow();
  const showChart = createBarChart(byId("bars"), sceneChoice);
  const showOverlay = createRunsOverlay(byId("runs-overlay"));
  /** @type {Subject} */
  let suite;
  /** @type {Node[]} */
  let skippedFiles = [];
  let figure = 0;
  let candidate = "";
  /** The latest request for each element. @type {Map<HTMLElement, object>} */
  const latest = new Map();

  /** One for each value of a third label, or the suite itself. */
  const tables = () => suite.findings.tables ?? [{ ...suite.findings, name: "" }];

  /** @param {HTMLElement} root @param {Record<string, string>} wanted @param {(found: Document) => void} show */
  async function load(root, wanted, show) {
    latest.set(root, wanted);
    try {
      const found = await request(`${suite.path}/document?${query({ ...wanted, tab: suite.tab })}`);
      if (latest.get(root) === wanted) keepingPlace(root, () => show(found));
    } catch (error) {
      if (latest.get(root) !== wanted) return;
      const again = button("Try again", () => load(root, wanted, show));
      root.replaceChildren(note(`The verdicts were not loaded. ${format.reason(error)}`), again);
    }
  }

  /** @param {string} scene or the name of a table, for its overall chart */
  function choose(scene) {
    chosen.set("scene", scene);
    showScene();
  }

  /** @param {Document} found */
  function showTables(found) {
    byId("notes").replaceChildren(...drawRoles(found, "notes", "cautions"), ...skippedFiles);
    byId("overall").replaceChildren(...drawRoles(found, "overall"), copyButton(byId("overall")));
    byId("overall").hidden = !byId("overall").querySelector("article");
    showMatrices(found);
  }

  /** @param {Document} found */
  function showMatrices(found) {
    const sections = find(found, "matrices").flatMap((block) => (block.block === "Section" ? [block] : []));
    const captions = sections[0].blocks.map((matrix, i) => [`${i}`, "caption" in matrix ? matrix.caption : ""]);
    const choice = segments("Figure", captions, captions[figure]?.[0] ?? "0", (index) => {
      figure = Number(index);
      keepingPlace(byId("matrix"), () => showMatrices(found));
    });
    const matrices = sections.map((section, table) => {
      const element = draw({ ...section, blocks: [section.blocks[figure] ?? section.blocks[0]] });
      element.querySelectorAll("tbody th").forEach((head, row) => {
        if (row >= tables()[table].scenes.length) return;
        const open = () => {
          choose(tables()[table].scenes[row]);
          byId("bars").scrollIntoView();
        };
        head.replaceChildren(button(head.textContent ?? "", open, "run-name"));
      });
      return element;
    });
    byId("matrix").replaceChildren(
      choice,
      ...matrices,
      copyButton(byId("matrix")),
      note(
        `Against ${suite.findings.configurations[0]}. Choose a scene for its chart, intervals, warnings and frame times.`,
      ),
    );
  }

  function showScene() {
    const { path, tab, revision, findings, charts } = suite;
    const choices = [
      ...tables().flatMap(({ name, overallScenes }) =>
        overallScenes.length ? [[name, `Overall ${name}`.trim()]] : [],
      ),
      ...findings.scenes.map((name) => [name, name]),
    ];
    const [scene] = choices.find(([name]) => name === chosen.get("scene")) ?? choices[0];
    const [figure] = charts.find(([key]) => key === chosen.get("chart")) ?? charts[0] ?? [null];
    const chart = selectField("Chart", charts, figure ?? "", (key) => {
      chosen.set("chart", key);
      showScene();
    });
    keepingPlace(sceneChoice, () =>
      sceneChoice.replaceChildren(selectField("Scene", choices, scene, choose), figure ? chart : ""),
    );
    showChart({ path, revision, names: findings.configurations, scene: scene || null, part: { tab, figure } });
    suite.onScene?.(findings.scenes.includes(scene) ? scene : null);
    byId("scene").hidden = !findings.scenes.includes(scene);
    if (!byId("scene").hidden) showVerdict(scene);
  }

  /** @param {string} scene */
  function showVerdict(scene) {
    const { path, revision, findings, placeOf } = suite;
    const result = findings.results[scene];
    const names = result.comparisons.map((each) => [each.candidate, each.candidate]);
    const choice = selectField(
      `In ${scene}`,
      names,
      names.some(([name]) => name === candidate) ? candidate : (names[0]?.[0] ?? ""),
      (name) => {
        candidate = name;
        showVerdict(scene);
      },
    );
    byId("runs-overlay").hidden = !placeOf;
    load(byId("verdict"), { scene, candidate }, (found) => {
      byId("verdict").replaceChildren(names.length > 1 ? choice : "", ...drawRoles(found, "comparison", "cautions"));
      if (!placeOf) return;
      const groups = result.groups.map((group) => ({ ...placeOf(scene, group.name), result: group }));
      showOverlay({ path, revision, caption: scene, groups, document: found });
    });
  }

  return (next) => {
    suite = next;
    const { skipped } = next;
    byId("results").hidden = false;
    byId("findings").hidden = false;
    const reasons = el("ul", { class: "rows" }, ...skipped.map((reason) => el("li", {}, reason)));
    skippedFiles = skipped.length ? [fold(`${counted(skipped.length, "file")} skipped`, reasons)] : [];
    load(byId("matrix"), {}, showTables);
    showScene();
  };
}

/** @param {HTMLElement} root whose tables it copies */
function copyButton(root) {
  const status = el("p", { class: "note", role: "status" });
  const copy = button("Copy as shown", async () =>
    setText(status, await copyShown([...root.querySelectorAll("table")])),
  );
  return el("div", { class: "toolbar copy" }, copy, status);
}
