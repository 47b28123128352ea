// A ranking's sentences, its outline, and the summary of any length. The service decides which
// sentences may be taken, and in which order; the page only says how many.

const located = new WeakMap();

/** In document order, with their text. The service counts an emoji as one, JavaScript as two. */
export function sentencesOf(ranking) {
  if (located.has(ranking)) return located.get(ranking);
  const { text, candidates, sections } = ranking;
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

/** The heading that tells no place: the one above every sentence, or else the title. */
export function topHeading({ sections, title }) {
  const first = sections[0]?.[0];
  return first && sections.every(([outer]) => outer === first) ? first : title;
}

export const hasOutline = (ranking) => ranking.main_sections.filter(({ heading }) => heading).length > 1;

/** The main headings, each with its `sentences`; null while the summary is shown. */
export function outlineOf({ result: { ranking }, view }) {
  if (view !== "outline" || !hasOutline(ranking)) return null;
  const sentences = sentencesOf(ranking);
  return ranking.main_sections.map(({ heading, candidates }) => ({
    heading,
    sentences: candidates.map((index) => sentences[index]),
  }));
}
