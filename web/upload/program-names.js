import { confirmAction } from "../lib/confirm.js";

const START_BYTES = 4096;
const RECORDER = "frametail";
const QUESTION = {
  title: "Send the names of your other programs?",
  text: "This recording names the programs that were busy while you played. Anyone who can open its page would see them. Without the names, a spike is still blamed on “another program”.",
  action: "Send the names",
  otherwise: "Leave them out",
};

/** Asked once for a page. @type {Promise<boolean> | undefined} */
let sharesNames;

/** @param {File} file */
async function unpacked(file) {
  const [first, second] = new Uint8Array(await file.slice(0, 2).arrayBuffer());
  return first === 0x1f && second === 0x8b ? file.stream().pipeThrough(new DecompressionStream("gzip")) : file.stream();
}

/** @param {File} file */
async function isRecording(file) {
  const reader = (await unpacked(file)).getReader();
  const { value } = await reader.read();
  reader.cancel().catch(() => {});
  return new TextDecoder().decode(value?.subarray(0, START_BYTES)).includes('"frametailRecording"');
}

/**
 * The file to send. A recording names the user's other programs, and the names go to another machine only by consent.
 *
 * @param {File} file
 */
export async function fileToSend(file) {
  if (!(await isRecording(file).catch(() => false))) return file;
  const recording = await new Response(await unpacked(file)).json().catch(() => {
    throw new Error("This recording is cut off or damaged, so it was not sent.");
  });
  const { tracks = [], stalls = [] } = recording.system ?? {};
  /** @type {{signal: string, name: string}[]} */
  const entries = [...tracks, ...stalls.flatMap((/** @type {{usages: object[]}} */ stall) => stall.usages)];
  const named = entries.filter(({ signal, name }) => signal.startsWith("program") && name && name !== RECORDER);
  if (!named.length || (await ask())) return file;
  for (const entry of named) entry.name = "";
  const packed = new Blob([JSON.stringify(recording)]).stream().pipeThrough(new CompressionStream("gzip"));
  return new File([await new Response(packed).blob()], file.name);
}

async function ask() {
  sharesNames ??= confirmAction(QUESTION);
  return sharesNames;
}
