// The choice to send no measurements. It never stays in an address, which would hand it to whoever gets the link.
import { createStore } from "./storage.js";

/** @type {ReturnType<typeof createStore<boolean>>} */
const choices = createStore("frametail.choice.", (value) => value === true);
const SEND_NOTHING = "send-nothing";

export const sendsNothing = () => choices.get(SEND_NOTHING) === true || window.name === SEND_NOTHING;

/** @param {() => void} listener told when another tab or page may have changed the choice */
export function onChoiceElsewhere(listener) {
  choices.onChange(listener);
  // A page in the back/forward cache misses storage events.
  addEventListener("pageshow", listener);
}

/** @param {boolean} off */
export function chooseToSendNothing(off) {
  if (!off) choices.remove(SEND_NOTHING);
  // Where storage is blocked, the tab's name is all that lasts from one page to the next.
  window.name = off && !choices.set(SEND_NOTHING, true) ? SEND_NOTHING : "";
}

const address = new URL(location.href);
if (address.searchParams.getAll("contribute").some((value) => value.toLowerCase() === "off")) {
  chooseToSendNothing(true);
  address.searchParams.delete("contribute");
  history.replaceState(null, "", address);
}
