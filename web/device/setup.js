import { chooseToSendNothing, onChoiceElsewhere, sendsNothing } from "../lib/contribute.js";
import { byId, setText } from "../lib/dom.js";
import { TYPES } from "../population/scales.js";
import { canRemember, chosenType, contributed, submission } from "./stored.js";

/** @typedef {EventTarget & {charging: boolean, level: number, chargingTime: number}} Battery */

const TABLET_MIN_PIXELS = 600;
const DESKTOP_MIN_PIXELS = 1900;

/** Without a battery, Chromium reports a full one on a charger, as it does for a charged laptop. @param {Battery} battery */
const isReal = ({ charging, level, chargingTime }) => !charging || level < 1 || chargingTime > 0;

/** @param {Battery} [battery] */
function guessType(battery) {
  // An iPad with a trackpad has a fine pointer, but no Mac has a touch screen.
  const touchFirst = matchMedia("(pointer: coarse)").matches || navigator.platform === "MacIntel";
  if (navigator.maxTouchPoints > 1 && touchFirst) {
    return Math.min(screen.width, screen.height) < TABLET_MIN_PIXELS ? "phone" : "tablet";
  }
  return (battery && isReal(battery)) || screen.width < DESKTOP_MIN_PIXELS ? "laptop" : "desktop";
}

/** @param {Battery} [battery] */
function chargerNote(battery) {
  if (!battery || !isReal(battery))
    return "A charger or battery saver changes the result. Compare runs made the same way.";
  return battery.charging
    ? "A charger is connected. That changes the result: a device may run faster on it, or warmer."
    : "Running on battery. Turn battery saver off for a fair result.";
}

function sharingNote() {
  const mayBeStored = submission.get()?.mayBeStored;
  if (sendsNothing()) {
    const promise = "Nothing that is measured leaves this page. It scores the run from the public scale.";
    if (contributed.get()) return `${promise} An earlier run is on that scale already.`;
    return mayBeStored ? `${promise} An earlier run was sent, and may be on that scale.` : promise;
  }
  if (contributed.get())
    return "This browser is on the scale already. Further runs are sent to be scored, and are not added.";
  if (mayBeStored)
    return "A run was sent and is not confirmed, so it may be on the scale. The next one is added only if it is not.";
  return canRemember()
    ? "Your first result joins the public scale: its figures, the type and the day. Nothing identifies you."
    : "This browser blocks storage, so runs are sent to be scored, and are not added to the scale.";
}

/** The choices before a test: the device's type, and whether anything is sent. @param {() => void} onChange */
export function createSetup(onChange) {
  const form = /** @type {HTMLFormElement} */ (byId("controls"));
  const types = /** @type {RadioNodeList} */ (form.elements.namedItem("type"));
  const sendNothing = /** @type {HTMLInputElement} */ (byId("private"));
  const remembered = TYPES.find((type) => type === chosenType.get());
  let guessing = !remembered;

  function showSharing() {
    sendNothing.checked = sendsNothing();
    setText(byId("sharing"), sharingNote());
  }
  function onSharingChange() {
    showSharing();
    onChange();
  }

  types.value = remembered ?? guessType();
  byId("guessed").hidden = !guessing;
  byId("types").addEventListener("change", () => {
    guessing = false;
    byId("guessed").hidden = true;
    chosenType.set(types.value);
    onChange();
  });

  sendNothing.addEventListener("change", () => {
    chooseToSendNothing(sendNothing.checked);
    onSharingChange();
  });
  for (const listen of [onChoiceElsewhere, contributed.onChange, submission.onChange]) listen(onSharingChange);
  showSharing();

  setText(byId("charger"), chargerNote());
  /** @type {{getBattery?(): Promise<Battery>}} */ (navigator).getBattery?.().then(
    (battery) => {
      const showCharger = () => setText(byId("charger"), chargerNote(battery));
      battery.addEventListener("chargingchange", showCharger);
      showCharger();
      if (!guessing) return;
      types.value = guessType(battery);
      onChange();
    },
    () => {},
  );

  return {
    type: () => types.value,
    /** @param {boolean} locked */
    lock(locked) {
      guessing &&= !locked;
      for (const fieldset of form.querySelectorAll("fieldset")) fieldset.disabled = locked;
      showSharing();
    },
  };
}
