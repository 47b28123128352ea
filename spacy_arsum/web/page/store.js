// All that the page knows, in one object. Actions replace parts of it, and views draw it.
// No view keeps state of its own, and nothing reads the DOM to learn what the user chose.

import { STRINGS } from "./strings.js";

export const AUTOMATIC = "auto";
const [INTERFACE_KEY, WORK_KEY] = ["arsum.interface", "arsum.work.1"];

/**
 * What one tab of the form holds. `id` changes when another text takes its place, and stays through
 * edits. `value` is the text, the file's name or the article's title. `document` is what the service
 * read or fetched, and `article` tells where from.
 */
export const newInput = (kind, fields = {}) => ({
  id: Math.random(),
  kind,
  value: "",
  title: "",
  query: "",
  file: null,
  document: null,
  article: null,
  ...fields,
});

export let state = {
  interface: preferredInterface(),
  /** The reply of /configs. */
  service: null,
  kind: "text",
  inputs: { text: newInput("text"), file: newInput("file"), wikipedia: newInput("wikipedia") },
  lang: AUTOMATIC,
  /** Null leaves the method to the service. */
  config: null,
  /** The one under way: its `input` and its `controller`. */
  request: null,
  /** The last success: its `input`, `query`, `ranking` and `pipeline`. A failure leaves it as it is. */
  result: null,
  /** Sentences in the summary. Null is the service's own length. */
  count: null,
  /** "summary", or "outline" where the result has one. */
  view: "summary",
  /** As typed. It belongs to the result's text. */
  question: "",
  /** The controller of the question under way. */
  asking: null,
  /** The `question` last answered, and the `sentences` that answer it. */
  answer: null,
  problem: null,
  ...attempt(() => JSON.parse(sessionStorage.getItem(WORK_KEY))),
};

const views = [];

export function update(changes) {
  const before = state;
  state = { ...state, ...changes };
  for (const { keys, draw } of views) {
    if (keys.some((key) => state[key] !== before[key])) draw(state);
  }
}

/** Draws now, and whenever one of these parts of the state is replaced. */
export function watch(keys, draw) {
  views.push({ keys, draw });
  draw(state);
}

export function chooseInterface(lang) {
  attempt(() => localStorage.setItem(INTERFACE_KEY, lang));
  update({ interface: lang });
}

function preferredInterface() {
  const wishes = [attempt(() => localStorage.getItem(INTERFACE_KEY)), ...navigator.languages];
  const codes = wishes.map((wish) => wish?.split("-")[0]);
  return codes.find((code) => Object.hasOwn(STRINGS, code)) ?? "en";
}

/** Storage holds a few megabytes, so what the service can make again is given up first. */
function saveWork() {
  const { kind, inputs, lang, config, result, count, view, question, answer } = state;
  const work = { kind, inputs, lang, config, result, count, view, question, answer };
  attempt(() => sessionStorage.removeItem(WORK_KEY));
  for (const left of [[], ["result", "answer"], ["result", "answer", "document"]]) {
    const kept = (key, value) => (value instanceof File || left.includes(key) ? null : value);
    attempt(() => sessionStorage.setItem(WORK_KEY, JSON.stringify(work, kept)));
    if (attempt(() => sessionStorage.getItem(WORK_KEY))) return;
  }
}

function attempt(useStorage) {
  try {
    return useStorage();
  } catch {
    return null; // Storage is full, or blocked along with cookies.
  }
}

// A phone may discard a hidden tab without any further event.
document.addEventListener("visibilitychange", () => document.hidden && saveWork());
window.addEventListener("pagehide", saveWork);
