/** @import { Picked } from "./picked-files.js" */
import { byId } from "../lib/dom.js";
import * as format from "../lib/format.js";
import { chosenFiles, droppedFiles } from "./picked-files.js";

/**
 * Takes files from the page's two Choose buttons, and from a drop anywhere on the page.
 *
 * @param {HTMLElement} zone a drop counts only while this is shown
 * @param {(files: Picked[], droppedOn?: Element) => void} onFiles
 * @param {(text: string) => void} onProblem
 */
export function acceptFiles(zone, onFiles, onProblem) {
  /** @type {typeof onFiles} */
  const take = (files, droppedOn) =>
    files.length ? onFiles(files, droppedOn) : onProblem("There are no files in that.");

  for (const id of ["files", "folder"]) {
    const input = /** @type {HTMLInputElement} */ (byId(id));
    byId(`choose-${id}`).addEventListener("click", () => input.click());
    input.addEventListener("change", () => {
      take(chosenFiles(input.files));
      input.value = "";
    });
  }

  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    // Also while the zone is hidden, or the browser would leave the page to open the file.
    event.preventDefault();
    if (zone.hidden) event.dataTransfer.dropEffect = "none";
    else document.body.classList.add("dropping");
  });
  addEventListener("dragleave", (event) => event.relatedTarget || document.body.classList.remove("dropping"));
  addEventListener("drop", (event) => {
    const { dataTransfer, target } = event;
    document.body.classList.remove("dropping");
    if (!dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (zone.hidden) return;
    droppedFiles(dataTransfer).then(
      (files) => take(files, target instanceof Element ? target : undefined),
      (error) => onProblem(`The folder could not be read. ${format.reason(error)}`),
    );
  });
}
