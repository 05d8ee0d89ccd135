/** @import { Session } from "./types.js" */
import { request } from "./request.js";

export const SESSION = "/api/v1/session";

/** @returns {Promise<Session>} */
export const fetchSession = () => request(SESSION);

/** Null for a visitor, who is spared the request, and while the server is away. @type {Promise<Session | null>} */
export const session = document.cookie.includes("frametail-signed-in=")
  ? fetchSession().catch(() => null)
  : Promise.resolve(null);

/** @param {string | null | undefined} project */
export async function mayEdit(project) {
  const role = (await session)?.projects.find(({ id }) => id === project)?.role;
  return role === "editor" || role === "admin";
}

/** A page that is missing may only be private. */
export const MISSING = "It was deleted, or the link is incomplete. If it is private, sign in.";
