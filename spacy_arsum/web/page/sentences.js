// A ranking's sentences, and the summary of any length. The service decides which sentences may be
// taken, and in which order; the page only says how many.

const located = new WeakMap();

/** In document order, with their text. The service counts an emoji as one, JavaScript as two. */
export function sentencesOf(ranking) {
  if (located.has(ranking)) return located.get(ranking);
  const { text, candidates } = ranking;
  let [point, index] = [0, 0];
  function indexOf(offset) {
    for (; point < offset; point++) index += text.codePointAt(index) > 0xffff ? 2 : 1;
    return index;
  }
  const sentences = candidates.map((candidate) => {
    const [start, end] = [indexOf(candidate.start), indexOf(candidate.end)];
    return { ...candidate, start, end, text: text.slice(start, end) };
  });
  located.set(ranking, sentences);
  return sentences;
}

export function summaryOf({ result: { ranking }, count }) {
  return sentencesOf(ranking).filter(({ rank }) => rank <= (count ?? ranking.sentences.length));
}
