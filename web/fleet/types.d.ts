import type { Difference, Method } from "../lib/types.js";
import type { Lows, Stats } from "../sdk/types.js";

/** What the operator has chosen to see. */
export interface View {
  time: string;
  /** Days in the browser's time zone, both included; they count when `time` is "days". */
  firstDay: string;
  lastDay: string;
  tags: Map<string, string>;
  /** Null leaves the choice of a tag to the page, and "" pools all runs as one. */
  by: string | null;
  low: keyof Lows;
  /** The history's chart; null leaves the choice to the page. */
  figure: FigureKey | null;
  baseline: string | null;
  candidate: string | null;
}

/** One question's runs, as parameters of the API. */
export type Selection = Record<string, string>;

export interface Tag {
  name: string;
  runs: number;
  values: number;
}

export interface Run {
  id: string;
  startedAt: string;
  label: string | null;
  tags: Record<string, string>;
  stats: Stats;
}

/** A run that an answer leaves out. */
export type LargeRun = Omit<Run, "stats">;

export interface Pool {
  value: string | null;
  runs: number;
  stats: Stats;
  worst: Run[];
}

export interface Side {
  value: string;
  runs: number;
  stats: Stats;
}

export type FigureKey = "averageFps" | "low1Fps" | "stutter";

export interface Step {
  at: string;
  before: string;
  changePercent: number;
  interval: [number, number];
  verdict: "better" | "worse";
}

/** `values`, `runs` and `fitted` have an entry for each point. */
export interface Trend {
  values: (number | null)[];
  runs: number[][];
  fitted: (number | null)[];
  steps: Step[];
  driftPercent: number | null;
  scatterPercent: number | null;
}

export interface History {
  points: { name: string; runs: number; gaps: Stats["gaps"] }[];
  method: Method;
  figures: Record<FigureKey, Trend>;
  warnings: { code: string; message: string }[];
  valuesLeftOut: number;
  tooLarge: LargeRun[];
}

/** By the route's name. */
export interface Answers {
  tags: { tags: Tag[] };
  runs: { runs: Run[]; next: string | null; tooLarge: LargeRun[] };
  pools: { pools: Pool[]; valuesLeftOut: number; tooLarge: LargeRun[] };
  history: History;
  comparison: {
    baseline: Side;
    candidate: Side;
    method: Method;
    figures: Record<string, Difference>;
    stutter: Difference;
    tooLarge: LargeRun[];
  };
}
