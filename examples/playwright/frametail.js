// Copy this file beside your tests. It records from outside, so the app stays as it is.
import { appendFile, mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { test } from "@playwright/test";

const { SERVER: server, BRANCH: branch = "local", COMMIT: commit = "local", LINKS = "frametail.links" } = process.env;
const { OUT = "frametail-runs" } = process.env;

const CATEGORIES = [
  "-*",
  "devtools.timeline",
  "v8.execute",
  "disabled-by-default-devtools.timeline",
  "disabled-by-default-devtools.timeline.frame",
  "disabled-by-default-v8.cpu_profiler",
];

/**
 * Records the page's frames while `action` runs: to a file in the folder OUT/scene, or to SERVER if that is set.
 *
 * @param {import("@playwright/test").Page} page must stay on one document meanwhile
 * @param {string} scene names the folder, or becomes a tag on the server
 * @param {() => Promise<unknown>} action
 */
export const recordFrames = (page, scene, action) => (server ? toServer : toFile)(page, scene, action);

/** Writes a Chrome trace with a CPU profile, which every command of Frametail reads. It takes Chromium. */
async function toFile(page, scene, action) {
  const browser = page.context().browser();
  await browser.startTracing(page, { categories: CATEGORIES });
  let trace;
  try {
    // Starting the profiler stalls the page, so Frametail leaves out what comes before this stamp.
    await page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 200)));
    await page.evaluate(() => console.timeStamp("frametail: start"));
    await action();
    // A stall counts only once a frame has followed it.
    await page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 200)));
  } finally {
    trace = await browser.stopTracing();
  }
  const { traceEvents } = JSON.parse(trace);
  const metadata = { sourceMaps: await sourceMaps(page) };
  const folder = join(OUT, scene);
  const file = join(folder, `${Date.now()}-${process.pid}.json.gz`);
  await mkdir(folder, { recursive: true });
  await writeFile(file, gzipSync(JSON.stringify({ traceEvents, metadata })));
  test.info().annotations.push({ type: "frametail", description: file });
}

/** Those that the page's scripts name and that can be fetched, as DevTools saves them, without the sources' text. */
async function sourceMaps(page) {
  const devTools = await page.context().newCDPSession(page);
  const scripts = [];
  devTools.on("Debugger.scriptParsed", (script) => scripts.push(script));
  await devTools.send("Debugger.enable");
  await devTools.detach();
  const maps = await Promise.allSettled(
    scripts
      .filter((script) => script.sourceMapURL && script.startLine + script.startColumn === 0)
      .map(async ({ url, sourceMapURL }) => {
        const { href, protocol } = new URL(sourceMapURL, url);
        const response = await (protocol === "data:" ? fetch(href) : page.request.get(href));
        return { url, sourceMap: { ...(await response.json()), sourcesContent: undefined } };
      }),
  );
  return maps.flatMap((map) => map.value ?? []);
}

/** Loads the SDK into the page, and adds the run's link to the file LINKS. */
async function toServer(page, scene, action) {
  // Only runs that were written with a key can be a stored baseline. The page under test can see it.
  const key = process.env.FRAMETAIL_KEY || undefined;
  const options = { server, key, label: scene, tags: { scene, branch, commit }, longFrames: true };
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
