// Sentences as list items, for the summary, the outline and an answer.

import { element, number, words } from "./interface.js";
import { state } from "./store.js";

const placeOf = ({ page, section }) => JSON.stringify([page, section]);

/** Sentences from one place stay together and in order, since one may need another. */
export function bestPlaceFirst(sentences) {
  const best = new Map();
  for (const sentence of sentences) {
    best.set(placeOf(sentence), Math.min(sentence.rank, best.get(placeOf(sentence)) ?? Infinity));
  }
  return [...sentences].sort((a, b) => best.get(placeOf(a)) - best.get(placeOf(b)));
}

/** An item is labelled with its page and the headings below `heading`, unless the last had the same. */
export function listItems(sentences, heading) {
  const items = document.createDocumentFragment();
  let before = "";
  for (const sentence of sentences) {
    const path = sentence.section ?? [];
    const section = path.slice(path.indexOf(heading) + 1).join(" › ");
    const place = placeOf(sentence);
    const item = items.appendChild(element("li", {}, element("p", {}, ...marked(sentence))));
    item.classList.toggle("best", sentence.rank === 1);
    if (place !== before && (section || sentence.page)) item.prepend(placeLabel(section, sentence.page));
    before = place;
  }
  return items;
}

function placeLabel(section, page) {
  const label = element("div", { className: "place" });
  if (section) label.append(element("bdi", {}, section));
  if (page) label.append(element("bdi", { lang: state.interface }, words().page(number(page))));
  return label;
}

/** Marks count code points from the start of the document. */
function marked({ text, start, marks, truncated }) {
  if (!marks) return [text];
  const points = [...text];
  const slice = (from, to) => points.slice(from - start, to - start).join("");
  const pieces = [];
  let at = start;
  for (const [from, to] of marks) {
    pieces.push(slice(at, from), element("mark", {}, slice(from, to)));
    at = to;
  }
  pieces.push(slice(at, Infinity));
  return truncated ? ["… ", ...pieces, " …"] : pieces;
}
