import { button, byId, setText } from "../lib/dom.js";
import { fetchSession, SESSION } from "../lib/session.js";
import { attempt, send } from "./forms.js";

const RETURN_TO = "frametail.returnTo";

/** A link's code or the provider's answer leaves the address bar and the history before anything else happens. */
function takeProof() {
  const { hash, searchParams } = new URL(location.href);
  history.replaceState(null, "", location.pathname);
  if (hash.length > 1) return { token: hash.slice(1) };
  const [code, state, error] = ["code", "state", "error"].map((name) => searchParams.get(name));
  if (error) throw new Error("The sign-in provider did not sign you in.");
  return code && state ? { code, state } : null;
}

/** @param {object} proof */
async function signIn(proof) {
  const { projects } = await send("POST", SESSION, proof);
  const wanted = new URL(sessionStorage.getItem(RETURN_TO)?.replace(/^\/$/, "") || "/library", location.origin);
  sessionStorage.removeItem(RETURN_TO);
  const isUseful = projects.length && wanted.origin === location.origin && wanted.pathname !== location.pathname;
  location.replace(isUseful ? wanted : "/project");
}

async function showChoices() {
  const { name, ended, provider, visitors } = await fetchSession();
  const asVisitor = () => attempt(() => send("DELETE", SESSION).then(() => location.replace("/")));
  setText(
    byId("state"),
    name
      ? `You are signed in as ${name}.`
      : ended
        ? "Your session has ended."
        : `Projects are private.${visitors === "none" ? "" : " The two browser tests need no sign-in."}`,
  );
  byId("actions").replaceChildren(ended ? button("Go on as a visitor", asVisitor) : "");
  byId("provider").hidden = !provider;
  byId("operator").hidden = false;
}

async function start() {
  await attempt(async () => {
    try {
      const proof = takeProof();
      if (proof) return await signIn(proof);
    } catch (refusal) {
      await showChoices();
      throw refusal;
    }
    await showChoices();
  });
}

byId("go").addEventListener("click", () =>
  attempt(async () => location.assign((await send("POST", `${SESSION}/provider`)).url)),
);
byId("operator").addEventListener("submit", (event) => {
  event.preventDefault();
  attempt(() => signIn({ token: /** @type {HTMLInputElement} */ (byId("token")).value }));
});
// A link that is pasted into this very page only changes its fragment.
addEventListener("hashchange", start);
start();
