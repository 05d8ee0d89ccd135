import { chooseToSendNothing, sendsNothing } from "../lib/contribute.js";
import { byId, setText } from "../lib/dom.js";
import { chosenType, hasContributed, rememberType } from "./memory.js";
import { TYPES } from "./scales.js";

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
  if (sendsNothing()) return "Nothing that is measured leaves this page. It scores the run from the public scale.";
  return hasContributed()
    ? "This browser is on the scale already. Further runs are sent to be scored, and are not added."
    : "Your first result joins the public scale: its figures, the type and the day. Nothing identifies you.";
}

/** The choices before a test: the device's type, and whether anything is sent. @param {() => void} onChange */
export function createSetup(onChange) {
  const form = /** @type {HTMLFormElement} */ (byId("controls"));
  const types = /** @type {RadioNodeList} */ (form.elements.namedItem("type"));
  const sendNothing = /** @type {HTMLInputElement} */ (byId("private"));
  const remembered = TYPES.find((type) => type === chosenType());
  let guessing = !remembered;
  const showSharing = () => setText(byId("sharing"), sharingNote());

  types.value = remembered ?? guessType();
  byId("guessed").hidden = !guessing;
  form.addEventListener("change", () => {
    guessing = false;
    byId("guessed").hidden = true;
    rememberType(types.value);
    onChange();
  });

  sendNothing.checked = sendsNothing();
  sendNothing.addEventListener("change", () => {
    chooseToSendNothing(sendNothing.checked);
    showSharing();
  });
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
      sendNothing.disabled = locked;
      for (const fieldset of form.querySelectorAll("fieldset")) fieldset.disabled = locked;
      showSharing();
    },
  };
}
