// A ranking's sentences, its outline, and the summary of any length. The service decides which
// sentences may be taken, and in which order; the page only says how many.

const located = new WeakMap();

/** In document order, with their text. The service counts an emoji as one, JavaScript as two. */
export function sentencesOf(ranking) {
  if (located.has(ranking)) return located.get(ranking);
  const { text, candidates, sections = [] } = ranking;
  let [point, index] = [0, 0];
  function indexOf(offset) {
    for (; point < offset; point++) index += text.codePointAt(index) > 0xffff ? 2 : 1;
    return index;
  }
  const sentences = candidates.map((candidate) => {
    const [start, end] = [indexOf(candidate.start), indexOf(candidate.end)];
    return { ...candidate, start, end, text: text.slice(start, end), section: sections[candidate.section] };
  });
  located.set(ranking, sentences);
  return sentences;
}

export function summaryOf({ result: { ranking }, count }) {
  return sentencesOf(ranking).filter(({ rank }) => rank <= (count ?? ranking.sentences.length));
}

/** 1 if every sentence is under the same outermost heading: a title, which tells no place. */
export function titleDepth({ sections = [] }) {
  return sections.length && sections.every(([outer]) => outer && outer === sections[0][0]) ? 1 : 0;
}

export const hasOutline = ({ outline = [] }) => outline.length > 1;

/** The main headings, each with its `sentences`; null while the summary is shown. */
export function outlineOf({ result: { ranking }, view }) {
  if (view !== "outline" || !hasOutline(ranking)) return null;
  const sentences = sentencesOf(ranking);
  return ranking.outline.map(({ heading, candidates }) => ({
    heading,
    sentences: candidates.map((index) => sentences[index]),
  }));
}
