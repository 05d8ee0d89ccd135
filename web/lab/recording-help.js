import { copyText } from "../lib/clipboard.js";
import { button, el, setText } from "../lib/dom.js";

/** A phone's owner plays elsewhere, most likely on Windows. @param {string} userAgent */
function systemOf(userAgent) {
  if (/Android|iPhone|iPad/.test(userAgent)) return "windows";
  return /Macintosh/.test(userAgent) ? "mac" : /Linux|X11/.test(userAgent) ? "linux" : "windows";
}

/** Shows how to record on the visitor's system, and gives each line a Copy button. @param {HTMLElement} root */
export function startRecordingHelp(root) {
  const choices = [...root.querySelectorAll("input")];
  const outcome = el("p", { class: "visually-hidden", role: "status" });
  function showChosen() {
    for (const { value, checked } of choices)
      root.querySelector(`[data-system=${value}]`)?.toggleAttribute("hidden", !checked);
  }
  for (const choice of choices) choice.checked = choice.value === systemOf(navigator.userAgent);
  root.addEventListener("change", showChosen);
  showChosen();

  for (const line of root.querySelectorAll(".command code")) {
    const copy = button("Copy", async () => {
      const isCopied = await copyText(line.textContent ?? "");
      if (!isCopied) getSelection()?.selectAllChildren(line);
      setText(outcome, isCopied ? "Copied." : "The line is selected, ready to copy.");
      setText(copy, isCopied ? "Copied" : "Selected");
      setTimeout(() => setText(copy, "Copy"), 2000);
    });
    line.after(copy);
  }
  root.append(outcome);
}
