// The choice to send no measurements lives in the address alone. Every page loads this to hand it on in its links.

export const sendsNothing = () =>
  new URLSearchParams(location.search).getAll("contribute").some((value) => value.toLowerCase() === "off");

/** @param {string} href @param {boolean} off */
function withChoice(href, off) {
  const url = new URL(href);
  if (off) url.searchParams.set("contribute", "off");
  else url.searchParams.delete("contribute");
  return url.href;
}

/** @param {boolean} off */
function markLinks(off) {
  for (const link of document.links) {
    if (link.protocol !== location.protocol || link.host !== location.host) continue;
    if (!link.pathname.startsWith("/api/")) link.href = withChoice(link.href, off);
  }
}

/** @param {boolean} off */
export function chooseToSendNothing(off) {
  history.replaceState(null, "", withChoice(location.href, off));
  markLinks(off);
}

const carryChoice = () => sendsNothing() && markLinks(true);
carryChoice();
// Links that a script adds later get the choice just before they can be used.
for (const type of ["pointerdown", "focusin", "click"]) addEventListener(type, carryChoice, true);
