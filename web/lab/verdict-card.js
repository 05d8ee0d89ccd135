import { drawRoles } from "../findings/document.js";
import { button } from "../lib/dom.js";
import { keepingPlace } from "../lib/fields.js";

/** @type {import("./editor.js").View} */
export function verdictView(root, editor) {
  /** @param {number} candidate the group that changes places with the baseline */
  function swapButton(candidate) {
    const { groups } = editor.plan;
    if (!editor.editable || !groups[candidate]) return "";
    const swap = () => {
      [groups[0], groups[candidate]] = [groups[candidate], groups[0]];
      editor.rearranged();
    };
    const element = button("Swap sides", swap, "button swap");
    element.title = `Make ${groups[candidate].name} the baseline`;
    return element;
  }

  return ({ document }) =>
    keepingPlace(root, () => {
      const compared = drawRoles(document, "comparison");
      for (const [i, element] of compared.entries()) element.prepend(swapButton(i + 1));
      root.replaceChildren(...compared, ...drawRoles(document, "cautions"));
    });
}
