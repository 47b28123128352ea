// A question on the result's text, and the sentences that answer it.

import { ask, clearQuestion, typeQuestion } from "./actions.js";
import { byId, number, setValue, words } from "./interface.js";
import { bestPlaceFirst, listItems } from "./passages.js";
import { topHeading } from "./sentences.js";
import { watch } from "./store.js";

watch(["question", "answer"], ({ question, answer }) => {
  setValue("question", question);
  byId("clear-question").hidden = !(question || answer);
  // An answer stays while the next question is typed, so it names its own.
  byId("answered").hidden = !answer || answer.question === question.trim();
  byId("answered-words").textContent = answer?.question ?? "";
});

watch(["interface", "answer"], ({ answer, result }) => {
  const sentences = bestPlaceFirst(answer?.sentences ?? []);
  byId("no-answer").hidden = !answer || sentences.length > 0;
  byId("answer").replaceChildren(answer ? listItems(sentences, topHeading(result.ranking)) : "");
});

watch(["answer"], ({ answer }) => {
  if (!answer) return;
  const { length } = answer.sentences;
  byId("status").textContent = length ? words().answerCount(number(length)) : words().noAnswer;
});

watch(["asking"], ({ asking }) => byId("answer").setAttribute("aria-busy", Boolean(asking)));

byId("question").addEventListener("input", ({ target }) => typeQuestion(target.value));
byId("question-card").addEventListener("submit", (event) => {
  event.preventDefault();
  ask();
});
byId("clear-question").addEventListener("click", () => {
  clearQuestion();
  byId("question").focus();
});
