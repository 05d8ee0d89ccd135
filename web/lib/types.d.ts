import type { Lows, Stats } from "../sdk/types.js";
import type { Percentiles } from "./stored-run.js";

export type Conditions = Record<string, string>;
export type ReadOptions = Record<string, string | null>;

export interface Method {
  skipSeconds: number;
  outlierFactor: number;
  sceneSeconds: number | null;
  tolerancePercent: number;
  low: keyof Lows;
}

export interface Run {
  file: string;
  index: number;
  read: ReadOptions;
  scene: { startSeconds: number; endSeconds: number | null };
  validation: boolean;
  conditions: Conditions;
}

export interface Group {
  name: string;
  conditions: Conditions;
  runs: Run[];
}

/** What the user decides. A new study has no `method` until the server has filled in its defaults. */
export interface Plan {
  title: string;
  method?: Method;
  conditions: Conditions;
  groups: Group[];
}

export interface Stages {
  raw: Stats;
  trimmed: Stats;
  cleaned: Stats;
}

export interface Warning {
  code: string;
  message: string;
}

export interface RunResult extends Stages {
  scene: Run["scene"];
  name: string;
  format: string;
  reading: { column: string; unit: string; stream: string | null; notes: string[] };
  conditions: Conditions;
  outliers: number;
  outlierAboveMs: number | null;
  otherTools: { tool: string; rule: string; low1Fps: number | null; low01Fps: number | null }[];
  warnings: Warning[];
  isValidation: boolean;
  validation: {
    agrees: boolean;
    checks: { figure: string; pooled: number; run: number; changePercent: number; agrees: boolean }[];
  } | null;
}

export interface ReturningSpike {
  atSeconds: number;
  ms: number;
  runs: number;
  ofRuns: number;
}

export interface GroupResult {
  /** Absent if there are none. */
  returningSpikes?: ReturningSpike[];
  name: string;
  runs: RunResult[];
  pooled: Stages;
  warnings: Warning[];
}

export interface Difference {
  baseline: number | null;
  candidate: number | null;
  changePercent: number | null;
  interval: [number, number] | null;
  verdict: "better" | "worse" | "equivalent" | "inconclusive" | "too-few-runs";
  runsToSettle: number | null;
}

export interface Comparison {
  baseline: string;
  candidate: string;
  figures: Record<string, Difference>;
  /** The 1% low as the mean of the slowest frames, whichever low is on show. */
  stutter?: Difference;
  /** The fleet's comparisons have none. */
  changes?: Changes;
}

export interface FigureChange extends Pick<Difference, "interval" | "verdict" | "runsToSettle"> {
  figure: string;
  label: string;
  baseline: number;
  candidate: number;
  /** If not, `change` and `interval` are in the figure's unit. */
  inPercent: boolean;
  change: number;
}

export interface Changes {
  limit: { moved: boolean; message: string } | null;
  figures: FigureChange[];
  newSpikes: {
    run: string;
    spike: { atSeconds: number; ms: number; cause: string; evidence: { text: string } };
    inRuns: number;
    ofRuns: number;
  }[];
  notes: string[];
}

export interface Findings {
  title: string;
  method: Method;
  groups: GroupResult[];
  comparisons: Comparison[];
}

export interface GroupPlots {
  name: string;
  percentiles: Percentiles;
  histogram: { edgesMs: number[]; share: number[] };
}

export interface Study {
  id: string;
  /** Only in the answer that creates it. */
  token?: string;
  revision: string;
  plan: Plan;
  findings: Findings;
  plots: { groups: GroupPlots[] };
}

export interface Alignment {
  offsetSeconds: number;
  match: number;
  trustworthy: boolean;
  overlapSeconds: number;
  first: Stats;
  second: Stats;
  mismatches: { second: number; firstFrames: number; secondFrames: number }[];
}

export interface Import {
  runs: (RunResult & { id: string; token: string; file: string; index: number })[];
  skipped: { name: string; reason: string }[];
  plan: Plan | null;
}

/** Builds its controls from the plan, and returns what fills in the figures after each answer. */
export type View = (root: HTMLElement, editor: import("../lab/editor.js").Editor) => (study: Study) => void;
