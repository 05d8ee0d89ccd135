// terms.js is written by the server (Terms.java), from the enums that name these things.
import type { Key } from "./blocks.js";

type Keys = { certain: Key; probable: Key };

export const CAUSES: Record<string, Keys>;
export const LIMITS: Record<string, Keys & { meaning: string }>;
/** For each chosen low: the average and both 1% lows. A `low` picks from the statistics' field. */
export const HEADLINE: Record<string, { figure: string; name: string; field: string; low: string }[]>;
/** What stands in brackets after "1% low". */
export const LOW_NAMES: Record<string, string>;
