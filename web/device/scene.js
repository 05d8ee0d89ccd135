const SHAPES = 20_000;
const SIZE = 2;
const SEED = 20_000;
const BACKGROUND = "#0c1719";
const RIBBONS = ["#24585c", "#2f7774", "#4c9d93", "#b58a68"];

/**
 * Ribbons of drifting squares. The picture depends on the time alone, so every device and every pass draws the same.
 *
 * @param {HTMLCanvasElement} canvas
 * @returns {(elapsedMs: number) => void}
 */
export function createScene(canvas) {
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
  const { width, height } = canvas;
  let state = SEED;
  const random = () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
  const ribbons = RIBBONS.map((colour, index) => ({
    colour,
    phase: index * 0.9,
    shapes: Array.from({ length: SHAPES / RIBBONS.length }, () => ({
      start: random() * width,
      pixelsPerMs: 0.015 + 0.03 * random(),
      offset: (random() + random() - 1) * (130 - 32 * index),
    })),
  }));

  return (elapsedMs) => {
    context.fillStyle = BACKGROUND;
    context.fillRect(0, 0, width, height);
    for (const { colour, phase, shapes } of ribbons) {
      context.fillStyle = colour;
      for (const { start, pixelsPerMs, offset } of shapes) {
        const x = (start + pixelsPerMs * elapsedMs) % width;
        context.fillRect(x, height * 0.53 + offset + 105 * Math.sin(x * 0.0065 + phase), SIZE, SIZE);
      }
    }
  };
}
