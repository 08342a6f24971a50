const MAX_LINE_LENGTH = 500;

interface Occurrence {
  text: string;
  index: number;
}

/**
 * Finds, in order, where a file holds the texts that are still in `sought`. Each text is found as
 * if it were the only one, and a thousand whole words cost no more than one.
 */
export function createTextFinder(
  sought: ReadonlySet<string>,
  wholeWords: boolean,
): (content: string) => Occurrence[] {
  const others = [...sought].filter((text) => !wholeWords || /\W/.test(text));
  const hasWords = others.length < sought.size;
  return (content) => {
    const places = others
      .filter((text) => sought.has(text))
      .flatMap((text) => findOccurrences(text, content, wholeWords));
    for (const { 0: text, index } of hasWords ? content.matchAll(/\w+/g) : []) {
      if (sought.has(text)) places.push({ text, index });
    }
    return others.length > 0 ? places.sort((a, b) => a.index - b.index) : places;
  };
}

/** The first occurrence of the text on each line. */
function findOccurrences(text: string, content: string, wholeWord: boolean): Occurrence[] {
  const places: Occurrence[] = [];
  for (let index = content.indexOf(text); index >= 0; ) {
    const counts =
      !wholeWord || !/\w/.test(content.charAt(index - 1) + content.charAt(index + text.length));
    if (counts) places.push({ text, index });
    index = content.indexOf(text, (counts ? findLineEnd(index, content) : index) + 1);
  }
  return places;
}

/** The lines that the places are on, each with the texts found on it. A long line is cut. */
export function* listMatchingLines(
  places: readonly Occurrence[],
  content: string,
): Generator<{ line: number; text: string; texts: Set<string> }> {
  let [line, start, end] = [1, 0, findLineEnd(0, content)];
  let texts = new Set<string>();
  for (const [at, { text, index }] of places.entries()) {
    while (end < index) [line, start, end] = [line + 1, end + 1, findLineEnd(end + 1, content)];
    texts.add(text);
    if ((places[at + 1]?.index ?? Number.POSITIVE_INFINITY) < end) continue;
    const shown = content.slice(start, Math.min(end, start + MAX_LINE_LENGTH)).replace(/\r$/, "");
    // A copy, since a slice would keep the whole file in memory.
    yield { line, text: Buffer.from(shown).toString(), texts };
    texts = new Set();
  }
}

function findLineEnd(index: number, content: string): number {
  const end = content.indexOf("\n", index);
  return end < 0 ? content.length : end;
}
