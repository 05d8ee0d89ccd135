import type { Difference, Findings, Group, Method, Plan, Run } from "../lib/types.js";

export interface SuitePlan extends Plan {
  method: Method;
  groups: (Group & { scene: string })[];
}

export interface SuiteFindings {
  method: Method;
  scenes: string[];
  /** The baseline first. */
  configurations: string[];
  overallScenes: string[];
  means: Record<string, Record<string, number>>;
  overall: Record<string, Record<string, Difference>>;
  notes: string[];
  results: Record<string, Findings>;
}

export interface Suite {
  id: string;
  token?: string;
  misplaced?: string[];
  revision: string;
  plan: SuitePlan;
  findings: SuiteFindings;
}

export interface SuiteUpload {
  runs: Run[];
  skipped: { name: string; reason: string }[];
  plan: SuitePlan | null;
}
