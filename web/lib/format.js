const NONE = "–";
const whole = new Intl.NumberFormat("en-US", { maximumFractionDigits: 0 });
const tenths = new Intl.NumberFormat("en-US", { minimumFractionDigits: 1, maximumFractionDigits: 1 });

/** @param {number | null | undefined} value */
export const count = (value) => (value == null ? NONE : whole.format(value));

/** @param {number | null | undefined} value frames per second or milliseconds */
export const decimal = (value) => (value == null ? NONE : tenths.format(value));

/** @param {number} value */
export const frames = (value) => `${count(value)} ${value === 1 ? "frame" : "frames"}`;

/** @param {number} value */
export const devices = (value) => `${count(value)} ${value === 1 ? "device" : "devices"}`;

/** @param {number} share of 1 */
export const percent = (share) => `${count(100 * share)}%`;

/** @param {number} opsPerSecond */
export const megaOps = (opsPerSecond) => `${decimal(opsPerSecond / 1e6)} Mops/s`;

/** @param {number} needed @param {number} has */
export const needs = (needed, has) => `needs ${frames(needed)}, has ${count(has)}`;

/** @param {{count: number, longestMs: number}} found as "2 gaps, longest 1.2 s" */
export function gaps(found) {
  const longest = `${decimal(found.longestMs / 1000)}\u00a0s`;
  return found.count === 1 ? `1 gap of ${longest}` : `${count(found.count)} gaps, longest ${longest}`;
}

/** @param {number} seconds as minutes and seconds, such as 1:05 */
export const clock = (seconds) => `${Math.floor(seconds / 60)}:${`${Math.floor(seconds % 60)}`.padStart(2, "0")}`;

/** @param {string} iso */
export const dateTime = (iso) =>
  new Date(iso).toLocaleString("en-US", {
    ...(new Date(iso).getFullYear() !== new Date().getFullYear() && { year: "numeric" }),
    month: "short",
    day: "numeric",
    hour: "2-digit",
    minute: "2-digit",
    hourCycle: "h23",
  });

/** @param {string} text */
export const capitalized = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {unknown} error */
export const reason = (error) => (error instanceof Error ? error.message : `${error}`);
