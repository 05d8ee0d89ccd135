/** @import { Document, Suite } from "../lib/types.js" */
import { chosen, createBarChart } from "../findings/bar-chart.js";
import { draw, drawRoles, find } from "../findings/document.js";
import { createRunsOverlay } from "../findings/runs-overlay.js";
import { counted } from "../findings/wording.js";
import { button, byId, el } from "../lib/dom.js";
import { fold, keepingPlace, note, selectField } from "../lib/fields.js";
import * as format from "../lib/format.js";
import { query, request } from "../lib/request.js";
import { suitePath } from "../lib/suites.js";

/** A suite's findings. The chart and the parts below it show the chosen scene. @returns {(suite: Suite, skipped: string[]) => void} */
export function createSuiteView() {
  const sceneChoice = el("div", { class: "field" });
  const showChart = createBarChart(byId("bars"), sceneChoice);
  const showOverlay = createRunsOverlay(byId("runs-overlay"));
  /** @type {Suite} */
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
      const found = await request(`${suitePath(suite.id)}/document?${query(wanted)}`);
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
    byId("overall").replaceChildren(...drawRoles(found, "overall"));
    byId("overall").hidden = !byId("overall").childElementCount;
    showMatrices(found);
  }

  /** @param {Document} found */
  function showMatrices(found) {
    const sections = find(found, "matrices").flatMap((block) => (block.block === "Section" ? [block] : []));
    const options = sections[0].blocks.map((matrix, i) => {
      const input = el("input", { type: "radio", name: "figure", value: `${i}` });
      input.checked = i === figure;
      input.addEventListener("change", () => {
        figure = i;
        keepingPlace(byId("matrix"), () => showMatrices(found));
      });
      return el("label", {}, input, el("span", {}, "caption" in matrix ? matrix.caption : ""));
    });
    const matrices = sections.map((section, table) => {
      const element = draw({ ...section, blocks: [section.blocks[figure] ?? section.blocks[0]] });
      element.querySelectorAll("tbody th").forEach((head, row) => {
        const open = () => {
          choose(tables()[table].scenes[row]);
          byId("bars").scrollIntoView();
        };
        head.replaceChildren(button(head.textContent ?? "", open, "run-name"));
      });
      return element;
    });
    byId("matrix").replaceChildren(
      el("div", { class: "segments", role: "radiogroup", "aria-label": "Figure" }, ...options),
      ...matrices,
      note(
        `Against ${suite.findings.configurations[0]}. Choose a scene for its chart, intervals, warnings and frame times.`,
      ),
    );
  }

  function showScene() {
    const { id, revision, findings } = suite;
    const choices = [
      ...tables().flatMap(({ name, overallScenes }) =>
        overallScenes.length ? [[name, `Overall ${name}`.trim()]] : [],
      ),
      ...findings.scenes.map((name) => [name, name]),
    ];
    const [scene] = choices.find(([name]) => name === chosen.get("scene")) ?? choices[0];
    keepingPlace(sceneChoice, () => sceneChoice.replaceChildren(selectField("Scene", choices, scene, choose)));
    showChart({ path: suitePath(id), revision, names: findings.configurations, scene: scene || null });
    byId("scene").hidden = !findings.scenes.includes(scene);
    if (!byId("scene").hidden) showVerdict(scene);
  }

  /** @param {string} scene */
  function showVerdict(scene) {
    const { id, revision, plan, findings } = suite;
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
    const groups = result.groups.map((group) => ({
      index: plan.groups.findIndex((planned) => sceneOf(planned) === scene && planned.name === group.name),
      result: group,
    }));
    load(byId("verdict"), { scene, candidate }, (found) => {
      byId("verdict").replaceChildren(names.length > 1 ? choice : "", ...drawRoles(found, "comparison", "cautions"));
      showOverlay({ path: suitePath(id), revision, caption: scene, groups, document: found });
    });
  }

  return (next, skipped) => {
    suite = next;
    byId("findings").hidden = false;
    const reasons = el("ul", { class: "rows" }, ...skipped.map((reason) => el("li", {}, reason)));
    skippedFiles = skipped.length ? [fold(`${counted(skipped.length, "file")} skipped`, reasons)] : [];
    load(byId("matrix"), {}, showTables);
    showScene();
  };
}

/** As the findings name it. @param {{scene?: string | null, labels?: Record<string, string>}} group */
function sceneOf({ scene, labels = {} }) {
  const table = Object.values(labels).join(", ");
  return table ? `${scene} (${table})` : scene;
}
