import { openStream } from "../sdk/stream.js";

/** @typedef {{open: Omit<import("../sdk/types.js").StreamOptions, "onEvent">} | {send: number[]} | {finish: true}} Command */

/** @type {import("../sdk/types.js").Stream | undefined} */
let stream;

addEventListener("message", (/** @type {MessageEvent<Command>} */ { data }) => {
  if ("open" in data) stream = openStream({ ...data.open, onEvent: (event) => postMessage(event) });
  else if ("send" in data) stream?.send(data.send);
  else stream?.finish();
});
