import type * as api from "../lib/types.js";

/** A saved view's question, as the server gives it: with every field, and empty text for none. */
export type Question = { [Field in keyof api.ViewQuestion]-?: NonNullable<api.ViewQuestion[Field]> };
export type Saved = Omit<api.View, "view"> & { view: Question };

/** The fleet's question, which lives in the address. */
export interface View {
  time: string;
  /** Days in the browser's time zone, both included; they count when `time` is "days". */
  firstDay: string;
  lastDay: string;
  tags: Map<string, string>;
  /** Null leaves the choice of a tag to the page, and "" pools all runs as one. */
  by: string | null;
  /** The runs of ingest keys, in place of the others. */
  unverified: "true" | null;
  low: api.Method["low"];
  /** What makes one value of that tag later than another. */
  order: string;
  /** The history's chart; null leaves the choice to the page. */
  figure: FigureKey | null;
  baseline: string | null;
  candidate: string | null;
}

/** One question's runs, as parameters of the API. */
export type Selection = Record<string, string>;

export type FigureKey = "averageFps" | "low1Fps" | "stutter";
export type Tag = api.FleetTags["tags"][number];
export type Pool = api.FleetPools["pools"][number];
export type LargeRun = api.FleetLargeRuns[number];
export type Step = api.Trend["steps"][number];

/** By the route's name. */
export interface Answers {
  tags: api.FleetTags;
  runs: api.FleetRuns;
  pools: api.FleetPools;
  culprits: api.FleetCulprits;
  history: api.FleetHistory;
  comparison: api.FleetComparison;
}
