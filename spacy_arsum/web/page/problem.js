// Words an error or a warning from its code and values: the cause, then what to do about it.

import { chooseLanguage, pickArticle } from "./actions.js";
import { ERRORS } from "./errors.js";
import { byId, chip, languageName, number, servedLanguages, showText, words } from "./interface.js";
import { state, watch } from "./store.js";

/** These do not tell all, so the service's own English line can be unfolded under them. */
const VAGUE = ["failed", "bad_input", "bad_request", "partly_read", "pages_lost", "pages_unread"];
const [MOST_CHOICES, MOST_LISTED] = [30, 20];

function worded(name, value) {
  if (["lang", "found", "expected"].includes(name)) return languageName(value);
  if (name === "unit") return words().units[value];
  if (Array.isArray(value)) {
    return value.slice(0, MOST_LISTED).join(words().comma) + (value.length > MOST_LISTED ? "…" : "");
  }
  return typeof value === "number" ? number(value) : value;
}

/** Fills the elements `id-text`, `id-remedy` and `id-detail`. */
export function explain(id, { code, values = {} }, detail) {
  const known = Object.hasOwn(ERRORS, code) ? code : "failed";
  const all = { ...values, served: servedLanguages().map(languageName) };
  const [cause, remedy] = ERRORS[known][state.interface].map((text) =>
    text.replace(/\{(\w+)\}/g, (_, name) => worded(name, all[name] ?? "…")),
  );
  byId(id).dataset.code = known;
  showText(`${id}-text`, cause);
  showText(`${id}-remedy`, remedy);
  byId(`${id}-detail`).textContent = detail;
  byId(`${id}-detail`).parentElement.hidden = !(detail && VAGUE.includes(known));
}

function choices({ choices: titles = [], values: { lang, found } = {} }) {
  if (found !== state.lang && servedLanguages().includes(found)) {
    return [chip(words().summarizeIn(languageName(found)), () => chooseLanguage(found))];
  }
  return titles.slice(0, MOST_CHOICES).map((title) => chip(title, () => pickArticle(title, lang)));
}

watch(["interface", "problem"], ({ problem, result }) => {
  byId("problem").hidden = !problem;
  if (!problem) return;
  byId("kept").hidden = !result;
  explain("problem", problem, problem.message);
  byId("choices").replaceChildren(...choices(problem));
  byId("problem").scrollIntoView({ block: "nearest" });
});
