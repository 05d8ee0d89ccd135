import { byId, el } from "../lib/dom.js";
import { fieldRow, keepingPlace, selectField, textField } from "../lib/fields.js";
import { fetchLabels, labelFilter } from "../lib/library.js";

const LABEL = "label.";
const TYPING_PAUSE_MS = 200;
const SOURCES = [
  ["", "Usual"],
  ["true", "Unverified, from apps"],
];

/** The search lives in the address, under the API's own names. @returns {Record<string, string>} */
export const readSearch = () =>
  Object.fromEntries(
    [...new URLSearchParams(location.search)].filter(
      ([name]) => ["q", "unverified"].includes(name) || name.startsWith(LABEL),
    ),
  );

export const readFilter = () =>
  Object.fromEntries(
    Object.entries(readSearch()).flatMap(([name, value]) =>
      name.startsWith(LABEL) ? [[name.slice(LABEL.length), value]] : [],
    ),
  );

/** @param {{q?: string, unverified?: string}} change @param {Record<string, string>} filter */
function addressOf(change, filter = readFilter()) {
  const { q, unverified } = { ...readSearch(), ...change };
  const labels = Object.entries(filter).map(([name, value]) => [LABEL + name, value]);
  return `/library?${new URLSearchParams([...Object.entries({ q, unverified }).flatMap(([name, value]) => (value ? [[name, value]] : [])), ...labels])}`;
}

/** @param {string} name @param {string} value */
export const filterBy = (name, value) => history.pushState(null, "", addressOf({}, { ...readFilter(), [name]: value }));

/** @param {string} project @param {() => void} onChange */
export async function showSearch(project, onChange) {
  const labels = await fetchLabels(project, Boolean(readSearch().unverified));
  /** @param {string} address */
  function go(address) {
    history.pushState(null, "", address);
    dispatchEvent(new PopStateEvent("popstate"));
  }
  let timer = 0;
  const words = textField("Search", readSearch().q, (q) => {
    history.replaceState(null, "", addressOf({ q }));
    clearTimeout(timer);
    timer = setTimeout(onChange, TYPING_PAUSE_MS);
  });
  words.input.placeholder = "A word of a name, label or comment";
  const { field, chips } = labelFilter(labels, readFilter(), (filter) => go(addressOf({}, filter)));
  const source = selectField("Runs", SOURCES, readSearch().unverified ?? "", (unverified) =>
    go(addressOf({ unverified })),
  );
  keepingPlace(byId("search"), () =>
    byId("search").replaceChildren(el("div", { role: "search" }, fieldRow(words.element, field, source)), chips),
  );
}
