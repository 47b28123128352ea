// What the user can do, as changes to the state. Nothing here touches the DOM.

import * as service from "./service.js";
import { AUTOMATIC, newInput, state, update } from "./store.js";

const shownInput = () => state.inputs[state.kind];

/** An earlier input with the edits made since, or as it was if another text has replaced it. */
const latest = (input) => (state.inputs[input.kind].id === input.id ? state.inputs[input.kind] : input);

const isFilled = (input) =>
  input.kind === "file" ? Boolean(input.file ?? input.document) : /\S/.test(input.value);

function put(input) {
  update({ inputs: { ...state.inputs, [input.kind]: input } });
  return input;
}

function amend(input, fields) {
  const amended = { ...latest(input), ...fields };
  return state.inputs[input.kind].id === input.id ? put(amended) : amended;
}

/** Whether at least half of a text is still there, around the one place that changed. */
function isEdit(before, after) {
  const most = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < most && before[head] === after[head]) head++;
  while (head + tail < most && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return 2 * (head + tail) >= before.length;
}

export const chooseKind = (kind) => update({ kind, problem: null });

export const setDetail = (name, value) => amend(shownInput(), { [name]: value });

export const setCount = (count) => update({ count, view: "summary" });

export const chooseView = (view) => update({ view });

export const typeQuestion = (question) => (question ? update({ question }) : clearQuestion());

export function clearQuestion() {
  state.asking?.abort();
  update({ question: "", asking: null, answer: null });
}

/** Asks the text that the result shows, whatever the form holds by now. The last question wins. */
export async function ask(question = state.question.trim()) {
  if (!question) return clearQuestion();
  state.asking?.abort();
  const asking = new AbortController();
  update({ asking, problem: null });
  const { text, title, pages, headings, config } = state.result.ranking;
  try {
    const { sentences } = await service.ask({ text, title, pages, headings, config, question }, asking.signal);
    update({ asking: null, answer: { question, sentences } });
  } catch (problem) {
    if (!asking.signal.aborted) update({ asking: null, problem });
  }
}

// A title and a focus belong to one text, so they go when it does.

export function typeText(value) {
  const { text } = state.inputs;
  put(isEdit(text.value, value) ? { ...text, value } : newInput("text", { value }));
}

export function typeArticle(value) {
  const { wikipedia } = state.inputs;
  const isAnother = wikipedia.article || !isEdit(wikipedia.value, value);
  put(isAnother ? newInput("wikipedia", { value }) : { ...wikipedia, value });
}

export function pickFile(file) {
  const { value, title, query } = state.inputs.file;
  chooseKind("file");
  return summarize(put(newInput("file", { value: file.name, file, ...(value ? {} : { title, query }) })));
}

export function pickArticle(value, lang) {
  // The title alone may not show which edition offered it.
  const input = newInput("wikipedia", { value, query: state.inputs.wikipedia.query, article: { lang } });
  chooseKind("wikipedia");
  return summarize(put(input));
}

export const submit = () => summarize(shownInput(), { checksFile: true });

/** A keyphrase belongs to the result's text, whichever tab is open. */
export const focusOn = (query) => summarize(amend(state.result.input, { query }));

export const chooseLanguage = (lang) => choose({ lang, config: null });

export const chooseMethod = (config) => choose({ config });

function choose(choice) {
  update(choice);
  const { request, result, problem } = state;
  if (request) return summarize(latest(request.input));
  if (isFilled(shownInput()) && (result || problem)) return summarize(shownInput());
  if (result) return summarize(latest(result.input));
}

export function cancel() {
  state.request?.controller.abort();
  state.asking?.abort();
  update({ request: null, asking: null });
}

export async function connect() {
  try {
    await loadService();
  } catch (problem) {
    update({ problem });
  }
}

async function loadService() {
  const served = await service.configs();
  // What a reload restored may be from a service with other pipelines.
  const has = (field, value) => served.configs.some((pipeline) => pipeline[field] === value);
  update({
    service: served,
    lang: has("lang", state.lang) ? state.lang : AUTOMATIC,
    config: has("name", state.config) ? state.config : null,
  });
}

/** The one way to a result: a later call cancels an earlier one. Tells whether it gave one. */
async function summarize(input, options = {}) {
  state.request?.controller.abort();
  const controller = new AbortController();
  update({ request: { input, controller }, problem: null });
  try {
    const result = await fetchResult(input, { ...options, signal: controller.signal });
    show(result);
    return true;
  } catch (problem) {
    if (!controller.signal.aborted) update({ request: null, problem });
    return false;
  }
}

/** The length, the view and the question stay with their text. After an edit it is asked again. */
function show(result) {
  const { result: before, asking, answer } = state;
  const isSameText = result.input.id === before?.input.id;
  if (!isSameText) clearQuestion();
  const config = state.config === result.pipeline.name ? state.config : null;
  update({ request: null, result, config, ...(isSameText ? {} : { count: null, view: "summary" }) });
  if (isSameText && (asking || answer) && result.ranking.text !== before.ranking.text) {
    update({ answer: null });
    ask(asking ? undefined : answer.question);
  }
}

async function fetchResult(input, { signal, checksFile }) {
  if (!isFilled(input)) throw new service.Problem({ code: `no_${input.kind}` });
  if (!state.service) await loadService();
  if (input.file && (checksFile || !input.document)) await service.checkUnchanged(input.file);
  if (input.file && !input.document) {
    const document = await service.read(input.file, state.service.max_megabytes, signal);
    input = amend(input, { document });
  }
  const body = requestBody(input);
  const ranking = await service.rank(body, signal);
  const pipeline = state.service.configs.find(({ name }) => name === ranking.config);
  if (body.wikipedia) {
    const { text, title, concepts, headings, notice, id: address, config } = ranking;
    const fetched = {
      document: { text, title, concepts, headings, notice },
      article: { address, config, lang: pipeline.lang },
    };
    input = latest(input).value === input.value ? amend(input, fetched) : { ...input, ...fetched };
  }
  return { input, query: body.query, ranking, pipeline };
}

/** A document that the service has read or fetched is sent back, which spares doing so again. */
function requestBody({ kind, value, title, query, document, article }) {
  const choice = { lang: state.lang, config: state.config, query: query.trim() };
  if (kind !== "wikipedia") {
    return { ...(document ?? { text: value }), ...choice, title: title.trim() || document?.title };
  }
  if (!article || ![AUTOMATIC, article.lang].includes(state.lang)) return { wikipedia: value, ...choice };
  const fits = ({ name, lang }) => name === state.config && lang === article.lang;
  const config = state.service.configs.some(fits) ? state.config : article.config;
  return { ...(document ?? { wikipedia: value }), ...choice, lang: article.lang, config };
}
