export interface RecorderOptions {
  /** Gets the intervals since the last call, oldest first: four times a second, or as `flushEvery` says. */
  onBatch(intervalsMs: number[]): void;
  /**
   * Called, where the browser reports long frames, once the interval that holds the frame's middle was handed over.
   * `script` is as the protocol's `longFrame` has it.
   */
  onLongFrame?(offset: number, durationMs: number, script: string): void;
  /** Times no frames, and batches only what `add` is given. */
  manual?: boolean;
  /** For rules that count any interval: adds a freeze at either end of visible time, and leaves out sleep. */
  keepsFreezes?: boolean;
}

/** Times animation frames, leaving out time spent hidden. */
export interface Recorder {
  /** Gives the offset of the interval in the run, or -1 if it was hidden time or sleep. */
  add(intervalMs: number): number;
  /** Hands over what is waiting, and gives the number of intervals so far. */
  flush(): number;
  /** Sets the time between two batches. Giving the same time again delays none. Not for use after `stop`. */
  flushEvery(ms: number): void;
  /** Stops, after handing over what is left. */
  stop(): void;
}

export interface LongFrameEntry extends PerformanceEntry {
  styleAndLayoutStart?: number;
  scripts?: (PerformanceEntry & {
    forcedStyleAndLayoutDuration: number;
    sourceURL: string;
    sourceFunctionName: string;
  })[];
}

/** Says something about the interval at `offset`. */
export type Note =
  | { type: "mark"; offset: number; name: string }
  | { type: "longFrame"; offset: number; durationMs: number; script: string };

/** What is measured beside a frame's interval, by the protocol's keys, such as `gpuBusyMs` and `timer.ai`. */
export type Channels = Record<string, number | null | undefined | ArrayLike<number | null>>;

/** The three definitions of a low, in frames per second. */
export interface Lows {
  meanOfSlowest: number;
  percentile: number;
  timeWeighted: number;
}

/** A figure is null until it has the number of frames that `needs` gives for it. */
export interface Stats {
  frames: number;
  rejected: number;
  durationMs: number;
  averageFps: number | null;
  medianFps: number | null;
  p95Ms: number | null;
  p99Ms: number | null;
  p999Ms: number | null;
  worstMs: number | null;
  hitches: number | null;
  low1Fps: Lows | null;
  low01Fps: Lows | null;
  needs: Record<string, number>;
  /** The rejected intervals that were too long for the rules: pauses or freezes. Null if there is none. */
  gaps: { count: number; longestMs: number } | null;
}

/** One second of the timeline. */
export interface Second {
  second: number;
  frames: number;
  fps: number;
  worstMs: number | null;
}

export interface Figures {
  stats: Stats;
  /** Null when the run has no `refreshHz`. */
  missedRefreshes: number | null;
  /** The points completed since the last answer. */
  seconds: Second[];
  /** Keys that were sent and are no channel, or timers beyond the 16th. */
  unusedChannels?: string[];
}

/** What a run is started with. */
export interface RunOptions {
  key?: string;
  label?: string;
  tags?: Record<string, string>;
  rules?: "live" | "capture";
  store?: boolean;
  refreshHz?: number;
  clockStepMs?: number;
}

export type StreamEvent =
  /** Comes again, with a new run, if the server lost a run of which nothing was durable. */
  | { type: "started"; run: string; token: string }
  | { type: "resumed"; received: number }
  | ({ type: "stats"; received: number; durable: number } & Figures)
  /** The connection is lost; intervals are kept and the stream tries again. `message` is the server's reason. */
  | { type: "offline"; message?: string }
  /** The last event of a stream that ended well. */
  | ({ type: "result"; run: string } & Figures)
  /** The last event of a stream that cannot go on. `code` is the server's, or `buffer-full` or `unreachable`. */
  | { type: "error"; code: string; message: string };

export interface StreamOptions {
  /** The server's `/api/v1/stream`, as a ws: or wss: address. */
  url: string;
  run?: RunOptions;
  onEvent?(event: StreamEvent): void;
  /** How many intervals that are not yet durable may be held. Default 500,000, over half an hour at 240 Hz. */
  maxBuffered?: number;
  /** How long to keep reconnecting without an answer. Default ten minutes. */
  giveUpMs?: number;
}

/** Streams one run, and holds its frames until they are durable. Nothing here throws. */
export interface Stream {
  /** Gives a frame that is still to be sent its channels. Where they are arrays, `index` picks its values. */
  channels(offset: number, channels: Channels, index: number): void;
  send(intervalsMs: Iterable<number>): void;
  /** Its offset may not exceed the number of intervals sent. */
  note(note: Note): void;
  /** Sends what is left, then asks for the result. */
  finish(): void;
  /** Stops at once, with no further event. The server keeps what it has. */
  close(): void;
}
