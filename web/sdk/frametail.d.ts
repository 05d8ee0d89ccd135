import type { Channels, Stats } from "./types.js";

export type { Channels, Lows, Stats } from "./types.js";

export interface RecordOptions {
  /** The Frametail server, such as `https://frames.example.com`. It must allow this page's origin. */
  server: string;
  /** A project's ingest key. Without one, the run is a visitor's. */
  key?: string;
  label?: string;
  /** What runs are grouped by, such as `{ release: "1.4" }`. */
  tags?: Record<string, string | number | boolean>;
  /** Adds the tags `browser`, `browserVersion` (the major one) and `device`, unless `tags` has them. Default true. */
  deviceTags?: boolean;
  /** The share of calls that record, from 0 to 1. Default 1. */
  sampleRate?: number;
  /** Sends the cause of each long frame, layout or a function and its file, where the browser tells it. Default false. */
  longFrames?: boolean;
  /** Takes intervals from `add` instead of timing animation frames. Default false. */
  manual?: boolean;
  /** `capture`, a page's default, counts any freeze as a frame. `live`, a worker's, makes a gap of one of a second or more. */
  rules?: "live" | "capture";
  /** The display's rate, if you know it. The server then counts missed refreshes. */
  refreshHz?: number;
  /** How many intervals that are not yet durable may be held before the recording fails. Default 500,000. */
  maxBuffered?: number;
  /** How long `stop` waits for the server. Default 10,000. */
  stopTimeoutMs?: number;
  /** Called when the state, the link or the figures may have changed. */
  onUpdate?(recording: Recording): void;
}

/** While `offline`, frames are still recorded. The last three states are final. */
export type State = "connecting" | "live" | "offline" | "finished" | "failed" | "sampled-out";

export interface Recording {
  state: State;
  /** The run's page, once the server has answered. */
  link: string | null;
  /** The server's newest figures for the whole run. They come once a second until first read, then four times. */
  readonly stats: Stats | null;
  /** Why the recording has `failed`, or is `offline` if the server gave a reason, such as a full disk. */
  problem: string | null;
  /** Begins a named section with the frame in progress. */
  mark(name: string): void;
  /** Hands in frame times, in milliseconds. Needs `manual`. For many frames, each channel is an array as long. */
  add(intervalsMs: number | Iterable<number>, channels?: Channels): void;
  /** Ends the recording. It never rejects, and every call gives the same result. */
  stop(): Promise<Result>;
}

export type Result =
  /** `token` is the right to delete the run. */
  | { ok: true; run: string; token: string; link: string; stats: Stats; missedRefreshes: number | null }
  /** `code` is `sampled-out`, `cannot-start`, `unreachable`, `buffer-full` or the server's. `link` has what arrived. */
  | { ok: false; code: string; message: string; link: string | null };

/** Starts recording frames and streaming them to a server. Neither it nor the handle ever throws. */
export function record(options: RecordOptions): Recording;
