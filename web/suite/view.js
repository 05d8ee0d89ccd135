/** @import { Suite } from "../lib/types.js" */
import { chosen, createBarChart } from "../findings/bar-chart.js";
import { createRunsOverlay } from "../findings/runs-overlay.js";
import { cautions, comparison } from "../findings/verdicts.js";
import { counted, nameOf } from "../findings/wording.js";
import { byId, cardHead, el } from "../lib/dom.js";
import { fold, keepingPlace, note, selectField } from "../lib/fields.js";
import { suitePath } from "../lib/suites.js";
import { HEADLINE, matrix, overallCard } from "./tables.js";

/** A suite's findings. The chart and the parts below it show the chosen scene. @returns {(suite: Suite, skipped: string[]) => void} */
export function createSuiteView() {
  const sceneChoice = el("div", { class: "field" });
  const showChart = createBarChart(byId("bars"), sceneChoice);
  const showOverlay = createRunsOverlay(byId("runs-overlay"));
  /** @type {Suite} */
  let suite;
  let figure = HEADLINE[0];
  let candidate = "";

  /** @param {string} scene "" for overall */
  function choose(scene) {
    chosen.set("scene", scene);
    showScene();
  }

  function showMatrix() {
    const options = HEADLINE.map((key) => {
      const input = el("input", { type: "radio", name: "figure", value: key });
      input.checked = key === figure;
      input.addEventListener("change", () => {
        figure = key;
        keepingPlace(byId("matrix"), showMatrix);
      });
      return el("label", {}, input, el("span", {}, nameOf(key)));
    });
    byId("matrix").replaceChildren(
      cardHead(
        "Scene by scene",
        el("div", { class: "segments", role: "radiogroup", "aria-label": "Figure" }, ...options),
      ),
      matrix(suite.findings, figure, (scene) => {
        choose(scene);
        byId("bars").scrollIntoView();
      }),
      note(
        `In FPS, against ${suite.findings.configurations[0]}. Choose a scene for its chart, intervals, warnings and frame times.`,
      ),
    );
  }

  function showScene() {
    const { id, revision, plan, findings } = suite;
    const choices = [
      ...(findings.overallScenes.length ? [["", "Overall"]] : []),
      ...findings.scenes.map((name) => [name, name]),
    ];
    const scene = findings.scenes.includes(chosen.get("scene")) ? chosen.get("scene") : choices[0][0];
    const path = suitePath(id);
    keepingPlace(sceneChoice, () => sceneChoice.replaceChildren(selectField("Scene", choices, scene, choose)));
    showChart({ path, revision, names: findings.configurations, scene: scene || null });
    byId("scene").hidden = !scene;
    if (!scene) return;
    showVerdict(scene);
    const groups = findings.results[scene].groups.map((result) => ({
      index: plan.groups.findIndex((group) => group.scene === scene && group.name === result.name),
      result,
    }));
    showOverlay({ path, revision, caption: scene, groups });
  }

  /** @param {string} scene */
  function showVerdict(scene) {
    const result = suite.findings.results[scene];
    const compared = result.comparisons.find((each) => each.candidate === candidate) ?? result.comparisons[0];
    const names = result.comparisons.map((each) => [each.candidate, each.candidate]);
    const choice = selectField(`In ${scene}`, names, compared?.candidate ?? "", (name) => {
      candidate = name;
      showVerdict(scene);
    });
    keepingPlace(byId("verdict"), () =>
      byId("verdict").replaceChildren(
        names.length > 1 ? choice : "",
        compared
          ? comparison(compared, result.method)
          : note(`In ${scene} there is nothing to compare with the baseline.`),
        ...cautions(result),
      ),
    );
  }

  return (next, skipped) => {
    suite = next;
    const { findings } = suite;
    byId("findings").hidden = false;
    const reasons = el("ul", { class: "rows" }, ...skipped.map((reason) => el("li", {}, reason)));
    byId("notes").replaceChildren(
      ...findings.notes.map((text) => el("p", { class: "notice" }, text)),
      ...scenesWith(findings, "A spike returns in most runs of", (group) => Boolean(group.returningSpikes)),
      ...scenesWith(findings, "Before you publish, read the warnings under the charts of", (group) =>
        [group, ...group.runs].some(({ warnings }) => warnings.length),
      ),
      ...(skipped.length ? [fold(`${counted(skipped.length, "file")} skipped`, reasons)] : []),
    );
    byId("overall").hidden = !findings.overallScenes.length;
    if (findings.overallScenes.length) byId("overall").replaceChildren(...overallCard(findings));
    showMatrix();
    showScene();
  };
}

const MOST_NAMED = 5;

/** @param {Suite["findings"]} findings @param {string} start @param {(group: import("../lib/types.js").GroupFindings) => boolean} applies */
function scenesWith({ scenes, results }, start, applies) {
  const found = scenes.filter((scene) => results[scene].groups.some(applies));
  const more = found.length > MOST_NAMED ? ` and ${found.length - MOST_NAMED} more` : "";
  return found.length ? [note(`${start} ${found.slice(0, MOST_NAMED).join(", ")}${more}.`)] : [];
}
