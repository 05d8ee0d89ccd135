/** Longer than it takes to see that a test has ended, and to hold back a finger that is on its way. */
const REST_MS = 1000;

/**
 * Call when a test ends by itself. Its Stop button has just become Start, and a press that was meant for Stop would
 * replace the result with a new test.
 *
 * @param {HTMLElement} button
 */
export function ignoreLateStop(button) {
  const startLabel = button.textContent;
  /** @param {Event} event */
  function drop(event) {
    // Another button may have started a test meanwhile, which this one must be able to stop.
    if (button.textContent !== startLabel) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }
  button.toggleAttribute("data-resting", true);
  button.addEventListener("click", drop, true);
  setTimeout(() => {
    button.removeAttribute("data-resting");
    button.removeEventListener("click", drop, true);
  }, REST_MS);
}
