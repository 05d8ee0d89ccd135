/** Without what would reverse the words after it. @param {string} text */
const printable = (text) => text.replace(/\p{Bidi_C}/gu, " ");

/**
 * Builds an element. A string child always becomes text, never markup.
 *
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {...(Node | string)} children
 */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children.map((child) => (typeof child === "string" ? printable(child) : child)));
  return element;
}

/** @param {string} label @param {() => void} onClick @param {string} className */
export function button(label, onClick, className = "button") {
  const element = el("button", { type: "button", class: className }, label);
  element.addEventListener("click", onClick);
  return element;
}

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}`);
  return element;
}

/**
 * Leaves unchanged text alone, which spares a layout and a screen reader's repeat.
 *
 * @param {Element} element @param {string} text
 */
export function setText(element, text) {
  const shown = printable(text);
  if (element.textContent !== shown) element.textContent = shown;
}

/** @param {string} title @param {...(Node | string)} beside */
export function cardHead(title, ...beside) {
  return el("div", { class: "card-head" }, el("h2", {}, title), ...beside);
}
