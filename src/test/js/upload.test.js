import assert from "node:assert/strict";
import { test } from "node:test";
import { folderNamer } from "../../../web/upload/picked-files.js";
import { packReports } from "../../../web/upload/report-folders.js";
import { batchesOf, looksLikeSuite, planOf } from "../../../web/upload/suite-files.js";

const pick = (path, text = "16.7\n") => ({ path, file: new File([text], path.split("/").at(-1)) });
const picked = (...paths) => paths.map((path) => pick(path));
const pathsOf = (files) => files.map(({ path }) => path);

test("a folder that all files share is left out of their groups' names", () => {
  const files = picked("tests/old/1.csv", "tests/new/1.csv", "tests/loose.csv");
  assert.deepEqual(pathsOf(files).map(folderNamer(files)), ["old", "new", "tests"]);
});

test("folders look like a suite only if their sub-folders repeat", () => {
  assert.equal(looksLikeSuite(picked("Doom/A/1.csv", "Doom/B/1.csv", "Quake/A/1.csv", "Quake/B/1.csv")), true);
  assert.equal(looksLikeSuite(picked("Doom/A/1.csv", "Doom/B/1.csv")), false);
});

test("a zip is sent alone, and other files a hundred at a time", () => {
  const logs = Array.from({ length: 101 }, (_, i) => `${i}.csv`);
  const sizes = batchesOf(picked(...logs, "report.ZIP", "last.csv")).map((batch) => batch.length);
  assert.deepEqual(sizes, [100, 1, 1, 1]);
});

test("an unpacked report becomes one file, and logs beside its folder are kept", async () => {
  const plan = pick("report/study.json", '{"groups": []}');
  const others = picked("report/logs/1.csv", "report/runs.csv", "report/notes.txt", "new/1.csv");
  const { files, unrelated } = await packReports([plan, ...others]);
  assert.deepEqual(pathsOf(files), ["new/1.csv", "report"]);
  assert.deepEqual(pathsOf(unrelated), ["report/notes.txt"]);
});

test("another program's study.json makes no report", async () => {
  const files = [pick("study.json", '{"participants": 3}'), pick("logs/1.csv")];
  assert.deepEqual((await packReports(files)).files, files);
});

test("reports that are dropped with other logs all join the suite", () => {
  const report = (name) => ({ runs: [], plan: { title: name, groups: [{ name, scene: "Doom" }] } });
  const runs = [{ file: "log:1" }];
  assert.deepEqual(planOf([report("A"), { runs, plan: null }, report("B")], "Dropped"), {
    title: "A",
    groups: [{ name: "A", scene: "Doom" }, { name: "B", scene: "Doom" }, { runs }],
  });
});
