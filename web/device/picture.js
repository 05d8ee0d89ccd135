import { colour } from "../lib/chart.js";
import { el } from "../lib/dom.js";
import * as format from "../lib/format.js";
import { PARTS } from "../population/score.js";
import { isShort } from "../population/workload.js";
import { standing } from "./wording.js";

const [WIDTH, HEIGHT, MARGIN] = [1200, 630, 64];
const PARTS_LEFT = 680;
const RIGHT = WIDTH - MARGIN;

/** Downloads the result as a picture, with the basis of its tier. @param {import("./types.js").Outcome} outcome */
export function savePicture(outcome) {
  const { score, tier, parts, measurements } = outcome.result;
  const canvas = el("canvas", { width: `${WIDTH}`, height: `${HEIGHT}` });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const { fontFamily } = getComputedStyle(document.body);

  /** @param {string} ink @param {number} x @param {number} y @param {number} width @param {number} height */
  const box = (ink, x, y, width, height) => {
    context.fillStyle = colour(ink)();
    context.fillRect(x, y, width, height);
  };
  /** Text at the right margin is aligned to it. @param {string} text @param {string} ink @param {string} font @param {number} x @param {number} y */
  const write = (text, ink, font, x, y) => {
    context.fillStyle = colour(ink)();
    context.font = `${font} ${fontFamily}`;
    context.textAlign = x === RIGHT ? "right" : "left";
    context.fillText(text, x, y);
    return x + context.measureText(text).width;
  };

  box("surface", 0, 0, WIDTH, HEIGHT);
  write(`Frametail device test${isShort ? ": shortened check, not the real test" : ""}`, "ink", "700 30px", MARGIN, 88);
  write(new Date().toLocaleDateString("en-US", { dateStyle: "medium" }), "muted", "24px", RIGHT, 88);
  box("line", MARGIN, 116, RIGHT - MARGIN, 2);
  write(`My ${outcome.scale.type}`, "muted", "600 28px", MARGIN, 186);
  const scoreEnd = write(format.decimal(score), "steady", "650 168px", MARGIN - 6, 344);
  write("/ 100", "muted", "32px", scoreEnd + 14, 344);
  write(tier, "ink", "650 56px", MARGIN, 432);

  for (const [i, { key, field, name, show }] of PARTS.entries()) {
    const y = 186 + 76 * i;
    write(name, "ink", "600 24px", PARTS_LEFT, y);
    write(show(measurements[field]), "muted", "24px", RIGHT, y);
    box("line", PARTS_LEFT, y + 14, RIGHT - PARTS_LEFT, 12);
    box("steady", PARTS_LEFT, y + 14, (RIGHT - PARTS_LEFT) * parts[key], 12);
  }

  const [place, basis] = standing(outcome);
  box("line", MARGIN, 486, RIGHT - MARGIN, 2);
  write(place, "ink", "600 26px", MARGIN, 536);
  write(basis, "muted", "24px", MARGIN, 574);
  if (measurements.throttling) write("Throttling detected", "tail", "600 24px", RIGHT, 536);

  el("a", { href: canvas.toDataURL("image/png"), download: `frametail-${outcome.scale.type}.png` }).click();
}
