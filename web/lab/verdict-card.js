/** @import { PostTools } from "../diagnosis/post-tools.js" */
/** @import { Editor, View } from "./editor.js" */
import { drawRoles } from "../findings/document.js";
import { button } from "../lib/dom.js";
import { keepingPlace } from "../lib/fields.js";
import { createBothRuns, isOneAgainstOne } from "./both-runs.js";

/** @param {Editor} editor @param {PostTools} post @returns {View} */
export function createVerdictView(editor, post) {
  const bothRuns = createBothRuns(editor);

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

  return (root) => (study) =>
    keepingPlace(root, () => {
      const compared = drawRoles(study.document, "comparison");
      for (const [i, element] of compared.entries()) element.prepend(swapButton(i + 1));
      root.replaceChildren(...compared, ...drawRoles(study.document, "cautions"));
      document.body.classList.toggle("one-against-one", isOneAgainstOne(study));
      if (editor.isOneLog) return;
      root.append(post.element);
      if (!isOneAgainstOne(study)) return;
      root
        .querySelector(".provisional, .comparison > h2:not(:has(~ .provisional))")
        ?.after(post.element, bothRuns.element);
      bothRuns.show(study);
    });
}
