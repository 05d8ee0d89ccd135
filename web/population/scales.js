import { fetchScale } from "../lib/api.js";
import { workload } from "./workload.js";

export const TYPES = ["phone", "tablet", "laptop", "desktop"];

/** Always all four, so that the requests do not even tell the server which type the visitor has. */
export const fetchScales = () => Promise.all(TYPES.map((type) => fetchScale(type, workload.version)));
