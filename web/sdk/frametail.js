/** @import { Recording, Result, State } from "./frametail.js" */
/** @import { Note, Recorder, Stream, StreamEvent } from "./types.js" */
import { deviceTags } from "./device.js";
import { clockStepMs, startRecorder } from "./recorder.js";
import { openStream } from "./stream.js";

// Past the server's limits, the run would fail.
const MAX_NOTES = 500;
const MAX_TAGS = 32;
/** @param {unknown} value */
const text = (value) => `${value}`.slice(0, 200).replace(/[\p{Cc}\p{Cs}]/gu, " ");

/** @param {() => unknown} action */
function guarded(action) {
  try {
    action();
  } catch (error) {
    console.warn("Frametail:", error);
  }
}

/** @type {typeof import("./frametail.js").record} */
export function record(options) {
  /** @type {Recorder | undefined} */
  let recorder;
  /** @type {Stream | undefined} */
  let stream;
  /** @type {(result: Result) => void} */
  let resolve;
  /** @type {Promise<Result>} */
  const result = new Promise((settle) => {
    resolve = settle;
  });
  const notes = { mark: 0, longFrame: 0 };
  let server = "";
  let token = "";
  let deadline = 0;
  /** @type {Recording["stats"]} */
  let stats = null;
  let isRead = false;
  let hasWarned = false;

  /** @type {Recording} */
  const recording = {
    state: "connecting",
    link: null,
    get stats() {
      isRead = true;
      recorder?.flushEvery(250);
      return stats;
    },
    problem: null,
    mark: (name) =>
      guarded(() => recorder && note({ type: "mark", offset: recorder.flush(), name: text(name).trim() || "unnamed" })),
    add: (intervals, channels) =>
      guarded(() => {
        if (!options.manual || !recorder) return;
        let index = 0;
        for (const intervalMs of typeof intervals === "number" ? [intervals] : intervals) {
          const offset = recorder.add(+intervalMs);
          if (channels && offset >= 0) stream?.channels(offset, channels, index);
          index++;
        }
      }),
    stop() {
      if (recorder) {
        deadline = setTimeout(
          () => fail("unreachable", recording.problem ?? "The server did not answer."),
          Math.min(options.stopTimeoutMs ?? 1e4, 2e9),
        );
        stopRecorder();
        stream?.finish();
      }
      return result;
    },
  };

  /** @param {Note} message */
  const note = (message) => {
    const count = notes[message.type]++;
    if (count < MAX_NOTES) stream?.note(message);
    if (count === MAX_NOTES)
      console.warn(`Frametail: a run keeps ${MAX_NOTES} of ${message.type}; the rest are dropped.`);
  };
  /** @param {PageTransitionEvent} event */
  const leave = (event) => event.persisted || recording.stop();
  /** @param {State} state */
  const update = (state) => {
    recording.state = state;
    queueMicrotask(() => guarded(() => options.onUpdate?.(recording)));
  };
  const stopRecorder = () => {
    recorder?.stop();
    recorder = undefined;
    globalThis.removeEventListener?.("pagehide", leave);
  };
  /** @param {State} state @param {Result} outcome */
  const end = (state, outcome) => {
    stream?.close();
    clearTimeout(deadline);
    stopRecorder();
    update(state);
    resolve(outcome);
  };
  /** @param {string} code @param {string} message */
  const fail = (code, message) => {
    console.warn("Frametail:", message);
    recording.problem = message;
    end("failed", { ok: false, code, message, link: recording.link });
  };

  /** @param {StreamEvent} event */
  const onEvent = (event) => {
    if (event.type === "error") return fail(event.code, event.message);
    recording.problem = (event.type === "offline" && event.message) || null;
    if (event.type === "started") {
      recording.link = `${server}/runs/${event.run}`;
      token = event.token;
    }
    if ("stats" in event) {
      stats = event.stats;
      if (event.unusedChannels && !hasWarned) console.warn("Frametail: unused channels:", event.unusedChannels);
      hasWarned ||= !!event.unusedChannels;
      if (!isRead && !options.onUpdate) recorder?.flushEvery(1000);
    }
    if (event.type !== "result") return update(event.type === "offline" ? "offline" : "live");
    const { run, missedRefreshes } = event;
    end("finished", { ok: true, run, token, link: `${recording.link}`, stats: event.stats, missedRefreshes });
  };

  try {
    const { label, tags, refreshHz, manual, longFrames, maxBuffered, sampleRate = 1 } = options;
    if (Math.random() >= sampleRate) {
      end("sampled-out", { ok: false, code: "sampled-out", message: "Not sampled.", link: null });
      return recording;
    }
    server = `${options.server}`.replace(/\/$/, "");
    if (!/^https?:/.test(server)) throw new Error("server must be an http(s) address.");
    // A worker cannot tell hidden time from a freeze.
    const rules = options.rules ?? (globalThis.document ? "capture" : "live");
    const device = options.deviceTags === false ? {} : deviceTags(globalThis.navigator);
    const allTags = Object.entries({ ...device, ...tags }).slice(-Math.max(MAX_TAGS, Object.keys(tags ?? {}).length));
    const run = {
      key: options.key,
      label: label && text(label),
      tags: Object.fromEntries(allTags.map(([name, value]) => [name, text(value)])),
      rules,
      refreshHz,
      clockStepMs: (!manual && clockStepMs(3)) || undefined,
    };
    stream = openStream({ url: `ws${server.slice(4)}/api/v1/stream`, run, onEvent, maxBuffered });
    recorder = startRecorder({
      manual,
      keepsFreezes: rules === "capture",
      onBatch: stream.send,
      onLongFrame: longFrames
        ? (offset, durationMs, script) => note({ type: "longFrame", offset, durationMs, script: text(script) })
        : undefined,
    });
    globalThis.addEventListener?.("pagehide", leave);
  } catch (error) {
    fail("cannot-start", `${error}`);
  }
  return recording;
}
