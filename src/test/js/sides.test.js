import assert from "node:assert/strict";
import { test } from "node:test";
import { sidesOf } from "../../../web/library/sides.js";

const run = (id, capturedAt, labels) => ({ id, label: `${id}.csv`, capturedAt, labels });

test("runs with the same labels are one side, the oldest first, and a comment splits none", () => {
  const sides = sidesOf([
    run("c", "2025-03-02T12:00:00Z", { game: "Doom", driver: "2" }),
    run("b", "2025-03-01T12:10:00Z", { game: "Doom", driver: "1", comment: "warm" }),
    run("a", "2025-03-01T12:00:00Z", { game: "Doom", driver: "1" }),
  ]);
  assert.deepEqual(sides, [
    { name: "1", ids: ["a", "b"] },
    { name: "2", ids: ["c"] },
  ]);
});

test("where no label differs, days tell the sides apart, and then names", () => {
  const [first, second] = [run("a", "2025-03-01T12:00:00Z", {}), run("b", "2025-03-01T12:01:00Z", {})];
  const idsOf = (runs) => sidesOf(runs).map(({ ids }) => ids);
  assert.deepEqual(idsOf([first, second, run("c", "2025-04-01T12:00:00Z", {})]), [["a", "b"], ["c"]]);
  assert.deepEqual(idsOf([first, second]), [["a"], ["b"]]);
});
