/** @typedef {{file: File, path: string}} Picked */

export const naturalOrder = new Intl.Collator("en", { numeric: true });

/** In the order of their paths, without what a system hides in a folder. @param {Picked[]} files */
const tidied = (files) =>
  files.filter(({ path }) => !/\/(\.|__MACOSX\/)/.test(path)).sort((a, b) => naturalOrder.compare(a.path, b.path));

/** @param {FileList | null} list */
export const chosenFiles = (list) =>
  tidied(Array.from(list ?? [], (file) => ({ file, path: file.webkitRelativePath || file.name })));

/** Call it during the drop: its items are gone afterwards. @param {DataTransfer} transfer */
export async function droppedFiles(transfer) {
  const entries = Array.from(transfer.items).flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some((entry) => entry.isDirectory)) return chosenFiles(transfer.files);
  return tidied((await Promise.all(entries.map(walk))).flat());
}

/** @param {FileSystemEntry} entry @returns {Promise<Picked[]>} */
async function walk(entry) {
  if (entry.isFile) {
    const file = await new Promise((resolve, reject) =>
      /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject),
    );
    return [{ file, path: entry.fullPath.slice(1) }];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const found = [];
  // A reader hands over a large folder in several parts.
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const part = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!part.length) return found;
    found.push(...(await Promise.all(part.map(walk))).flat());
  }
}

/**
 * Names the group that a path stands for, which is "" for a loose file. A top folder that all the files share says
 * nothing about their differences, so it is left out of its sub-folders' names.
 *
 * @param {Picked[]} files @returns {(path: string) => string}
 */
export function folderNamer(files) {
  const shareTop = new Set(files.map(({ path }) => path.split("/")[0])).size === 1;
  return (path) => {
    const folders = path.split("/").slice(0, -1);
    return folders.slice(shareTop && folders.length > 1 ? 1 : 0).join("/");
  };
}
