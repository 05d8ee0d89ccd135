// Copy this file beside your tests. It loads the SDK into the page from outside, so the app stays as it is.
import { appendFile } from "node:fs/promises";
import { test } from "@playwright/test";

const { SERVER: server, BRANCH: branch = "local", COMMIT: commit = "local", LINKS = "frametail.links" } = process.env;

/**
 * Records the page's frames while `action` runs, and adds the run's link to the file LINKS.
 *
 * @param {import("@playwright/test").Page} page must stay on one document meanwhile
 * @param {string} scene becomes a tag, by which the baseline's runs of the same scene are found
 * @param {() => Promise<unknown>} action
 */
export async function recordFrames(page, scene, action) {
  if (!server) throw new Error("Set SERVER to the address of a Frametail server.");
  const options = { server, label: scene, tags: { scene, branch, commit }, longFrames: true };
  const recording = await page.evaluateHandle(async (options) => {
    const { record } = await import(`${options.server.replace(/\/$/, "")}/sdk/frametail.js`);
    return record(options);
  }, options);

  await action();

  const result = await recording.evaluate((recording) => recording.stop());
  if (!result.ok) {
    const origin = new URL(page.url()).origin;
    throw new Error(`Frametail has no run: ${result.message} Does the server have --allow-origin ${origin}?`);
  }
  test.info().annotations.push({ type: "frametail", description: result.link });
  await appendFile(LINKS, `${result.link}\n`);
}
