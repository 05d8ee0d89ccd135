import { el, setText } from "./dom.js";

/** @param {string} label @param {...Node} parts */
export const labelled = (label, ...parts) => el("label", { class: "field" }, el("span", {}, label), ...parts);

/** @param {string} label @param {string | null | undefined} value @param {(value: string) => void} [onChange] */
export function textField(label, value, onChange) {
  const input = el("input", { type: "text", name: label, maxlength: "200", autocomplete: "off" });
  input.value = value ?? "";
  input.addEventListener("input", () => onChange?.(input.value.trim()));
  return { element: labelled(label, input), input };
}

/**
 * @typedef {object} CheckedField
 * @property {HTMLInputElement} input
 * @property {HTMLElement} problem
 * @property {() => string} check what is wrong with the text, if anything
 */

/**
 * Passes on what is typed into fields that make one value. While one is wrong, it says why, and passes on the value
 * from before the typing began: the "1" on the way to a wrong "10" was never meant.
 *
 * @template Value
 * @param {CheckedField[]} fields @param {() => Value} read @param {(value: Value) => void} onChange
 */
export function bindFields(fields, read, onChange) {
  let settled = read();
  const isValid = () => fields.every(({ check }) => !check());
  for (const { input } of fields) {
    input.addEventListener("input", () => {
      for (const field of fields) {
        const wrong = field.check();
        setText(field.problem, wrong);
        field.input.setAttribute("aria-invalid", `${Boolean(wrong)}`);
      }
      onChange(isValid() ? read() : settled);
    });
    input.addEventListener("change", () => {
      if (isValid()) settled = read();
    });
  }
}

export const problemNote = () => el("small", { class: "warning", "aria-live": "polite" });

/**
 * A field to pass to `bindFields`.
 *
 * @param {string} label
 * @param {number | null} value
 * @param {{min: number, blank?: string, check?: (value: number) => string}} rules `blank` says what no value means
 */
export function numberField(label, value, { min, blank, check }) {
  const input = el("input", { type: "number", name: label, min: `${min}`, step: "any", placeholder: blank ?? "" });
  const problem = problemNote();
  input.required = !blank;
  input.value = `${value ?? ""}`;
  const read = () => (input.value === "" ? null : input.valueAsNumber);
  return {
    element: labelled(label, input, problem),
    input,
    problem,
    read,
    check() {
      if (!input.validity.valid) return `Give a number from ${min} up.`;
      return (input.value !== "" && check?.(input.valueAsNumber)) || "";
    },
  };
}

/**
 * @param {string} label
 * @param {Iterable<string[]>} choices each a value and its name
 * @param {string} value
 * @param {(value: string) => void} onChange
 */
export function selectField(label, choices, value, onChange) {
  const select = el(
    "select",
    { name: label },
    ...[...choices].map(([key, name]) => el("option", { value: key }, name)),
  );
  select.value = value;
  select.addEventListener("change", () => onChange(select.value));
  return labelled(label, select);
}

/**
 * A few choices side by side.
 *
 * @template {string} Key
 * @param {string} label @param {Iterable<Key[] | [Key, string]>} choices each a value and its name
 * @param {Key | undefined} value @param {(value: Key) => void} onChange
 */
export function segments(label, choices, value, onChange) {
  const options = [...choices].map(([key, name]) => {
    const input = el("input", { type: "radio", name: label, value: key });
    input.checked = key === value;
    input.addEventListener("change", () => onChange(key));
    return el("label", {}, input, el("span", {}, name));
  });
  return el("div", { class: "segments", role: "radiogroup", "aria-label": label }, ...options);
}

/** @param {...(Node | string)} children */
export const fieldRow = (...children) => el("div", { class: "fields" }, ...children);

/** What a reader sees in place of fields. @param {string[][]} pairs each a name and its value */
export const facts = (pairs) =>
  el(
    "dl",
    { class: "fields" },
    ...pairs.map(([name, value]) => el("div", { class: "field" }, el("dt", {}, name), el("dd", {}, value))),
  );

/** @param {string} title @param {...(Node | string)} children */
export const fold = (title, ...children) => el("details", {}, el("summary", {}, title), ...children);

/** @param {string} text */
export const note = (text) => el("p", { class: "note" }, text);

/** @param {{message: string}[]} warnings */
export const notices = (warnings) => warnings.map(({ message }) => el("p", { class: "notice" }, message));

/**
 * Rebuilds a part of the page, and keeps what was unfolded and where the focus was.
 *
 * @template T
 * @param {HTMLElement} root @param {() => T} build
 */
export function keepingPlace(root, build) {
  const folds = () => [...root.querySelectorAll("details")];
  const controls = () => [...root.querySelectorAll("button, input, select, summary")];
  /** @param {Element} control */
  const key = (control) => control.getAttribute("name") ?? control.textContent;
  const unfolded = folds().map((each) => each.open);
  const focused = controls().find((control) => control === document.activeElement);
  const sameNamed = () => controls().filter((control) => focused && key(control) === key(focused));
  const place = focused ? sameNamed().indexOf(focused) : -1;
  const built = build();
  for (const [i, each] of folds().entries()) each.open = unfolded[i] ?? false;
  const successor = sameNamed()[place] ?? sameNamed().at(-1);
  if (successor instanceof HTMLElement) successor.focus({ preventScroll: true });
  return built;
}
