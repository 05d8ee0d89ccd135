// The API's shapes, which `npm run types` generates from openapi.yaml.
import type * as api from "#api";

export type * from "#api";

// A request may leave out any part of a plan. The server's answers have them all, and so do the pages' own plans.
export type PlannedRun = Required<api.PlannedRun>;
export type PlannedGroup = Omit<api.PlannedGroup, "runs"> & {
  name: string;
  conditions: api.Conditions;
  runs: PlannedRun[];
};
/** A new study has no `method` until the server has filled in its defaults. */
export type Plan = Omit<api.Plan, "groups"> & { title: string; conditions: api.Conditions; groups: PlannedGroup[] };
export type SuitePlan = Omit<Plan, "groups"> & { method: api.Method; groups: (PlannedGroup & { scene: string })[] };

type WithPlan<Answer, P> = Omit<Answer, "plan"> & { plan: P };
export type Study = WithPlan<api.Study, Plan>;
export type Suite = WithPlan<api.Suite, SuitePlan>;
export type Imported = WithPlan<api.Imported, Plan | null>;

// Parts that have no name of their own there.
export type Measurements = api.Verdict["measurements"];
export type RecentDiagnosis = NonNullable<api.WatchEvent["diagnosis"]>;
export type Section = api.Sections["sections"][number];
