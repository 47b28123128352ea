// The result: where it came from, its keyphrases, the summary or outline, and the marked source.

import { chooseView, focusOn } from "./actions.js";
import { byId, chip, element, label, languageName, methodName, showText, words } from "./interface.js";
import { listItems } from "./passages.js";
import { explain } from "./problem.js";
import { hasOutline, outlineOf, sentencesOf, summaryOf, topHeading } from "./sentences.js";
import { state, watch } from "./store.js";

/** Each sentence's element in the source. */
const nodes = new WeakMap();

watch(["result", "problem"], ({ result, problem }) => {
  byId("result").hidden = !result;
  byId("empty").hidden = Boolean(result ?? problem);
});

watch(["result"], ({ result }) => {
  if (!result) return;
  const { ranking, pipeline } = result;
  for (const content of document.querySelectorAll(".content")) {
    Object.assign(content, { lang: pipeline.lang, dir: pipeline.direction });
  }
  showText("result-title", ranking.title);
  byId("focus-words").textContent = result.query;
  byId("focus").hidden = !result.query;
  byId("unmatched").hidden = ranking.query_matched !== false;
  drawSource(ranking.text, sentencesOf(ranking));
  drawKeyphrases(ranking.keyphrases, result.query);
});

watch(["interface", "result", "count", "view"], ({ result }) => {
  if (!result) return;
  const outline = outlineOf(state);
  const shown = outline?.flatMap(({ sentences }) => sentences) ?? summaryOf(state);
  byId("views").hidden = !hasOutline(result.ranking);
  byId("summary-heading").classList.toggle("unseen", hasOutline(result.ranking));
  byId(outline ? "view-outline" : "view-summary").checked = true;
  byId("length-bar").classList.toggle("idle", Boolean(outline));
  byId("summary").replaceChildren(outline ? "" : listItems(shown, topHeading(result.ranking)));
  byId("outline").replaceChildren(...(outline ?? []).map(outlineEntry));
  markSource(sentencesOf(result.ranking), new Set(shown));
});

watch(["interface", "result"], ({ result }) => {
  if (!result) return;
  const { input, ranking, pipeline } = result;
  showText("made-by", words().madeBy(methodName(pipeline), languageName(pipeline.lang)));
  showText("result-file", input.kind === "file" && input.value);
  byId("warning").hidden = !ranking.notice;
  if (ranking.notice) explain("warning", ranking.notice, ranking.notice.text);
  const address = input.article?.address ?? "";
  showText("credit", input.article && words().credit(languageName(input.article.lang)));
  if (/^https?:\/\//.test(address)) byId("credit").href = address;
  else byId("credit").removeAttribute("href");
});

function outlineEntry({ heading, sentences }) {
  const lines = element("ol", { className: "passages" }, listItems(sentences, heading));
  return element("section", {}, heading ? element("h4", {}, heading) : "", lines);
}

function markSource(sentences, chosen) {
  for (const sentence of sentences) {
    const [node, tag] = [nodes.get(sentence), chosen.has(sentence) ? "mark" : "span"];
    if (node.localName === tag) continue;
    nodes.set(sentence, element(tag, {}, sentence.text));
    node.replaceWith(nodes.get(sentence));
  }
}

/** Paragraphs are separate blocks, so that a browser lays out only those in view. */
function drawSource(text, sentences) {
  const paragraphs = document.createDocumentFragment();
  let paragraph = paragraphs.appendChild(element("p"));
  function addGap(gap) {
    const [rest, ...others] = gap.split(/\s*\n\s*/);
    paragraph.append(rest);
    for (const opening of others) paragraph = paragraphs.appendChild(element("p", {}, opening));
  }
  let end = 0;
  for (const sentence of sentences) {
    addGap(text.slice(end, sentence.start));
    nodes.set(sentence, paragraph.appendChild(element("span", {}, sentence.text)));
    end = sentence.end;
  }
  addGap(text.slice(end).trimEnd());
  byId("source").replaceChildren(paragraphs);
}

function drawKeyphrases(phrases, query) {
  const list = byId("keyphrases");
  const focused = list.contains(document.activeElement) && document.activeElement.textContent;
  list.replaceChildren(...phrases.map(({ text }) => chip(text, () => focusOn(text === query ? "" : text))));
  for (const button of list.querySelectorAll("button")) {
    button.setAttribute("aria-pressed", button.textContent === query);
    if (button.textContent === focused) button.focus();
  }
  byId("phrases-card").hidden = !phrases.length;
}

async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // A phone that reaches the service over plain HTTP is given no `clipboard`.
    const field = document.body.appendChild(element("textarea", { className: "unseen" }));
    Object.assign(field, { value: text, readOnly: true }).select();
    const isCopied = document.execCommand("copy");
    field.remove();
    byId("copy").focus();
    return isCopied;
  }
}

function shownText() {
  const joined = (sentences) => sentences.map(({ text, separator }) => text + separator).join("").trimEnd();
  const entries = outlineOf(state)?.map(({ heading, sentences }) => `${heading ?? ""}\n${joined(sentences)}`.trim());
  return entries?.join("\n\n") ?? joined(summaryOf(state));
}

byId("views").addEventListener("change", ({ target }) => chooseView(target.value));
byId("unfocus").addEventListener("click", () => focusOn(""));
byId("copy").addEventListener("click", async () => {
  const outcome = (await copy(shownText())) ? "copied" : "notCopied";
  label(byId("copy"), outcome);
  byId("status").textContent = words()[outcome];
  setTimeout(() => label(byId("copy"), "copy"), 2000);
});
