import type { Measurements, Population, Verdict } from "../lib/types.js";

/** What the stages record. `cpu.passes[pass][worker]` holds block times, `render.passes[pass]` frame intervals, in ms. */
export interface Timings {
  refreshGapsMs: number[];
  cpu: { operationsPerBlock: number; passes: number[][][] };
  render: { passes: number[][] };
}

/** A result, and what the page says about where it went. */
export interface Outcome {
  result: Verdict;
  scale: Population;
  sharing: string;
  /** Set while the server has not confirmed the run. */
  canSendAgain?: boolean;
}

/** All that it takes to show a result, and to send it again. */
export interface ScoredRun {
  at: string;
  timings: Timings;
  outcome: Outcome;
  /** The run before it, to compare with. */
  last?: LastRun;
}

/** What this browser keeps of its latest run, for the next one to be compared with. */
export interface LastRun {
  at: string;
  measurements: Measurements;
}
