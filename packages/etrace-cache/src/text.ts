/** At most `limit` characters of `text`, and a note of how many were left out. */
export function clip(text: string, limit: number): string {
  if (text.length <= limit) return text;
  return `${text.slice(0, limit).toWellFormed()}… (${text.length - limit} more characters)`;
}

/** As `clip`, but it ends with a whole sentence, or failing that, a whole word. */
export function clipProse(text: string, limit: number): string {
  if (text.length <= limit) return text;
  const findStart = (granularity: "sentence" | "word"): number =>
    new Intl.Segmenter("en", { granularity }).segment(text).containing(limit)?.index ?? 0;
  const sentence = findStart("sentence");
  // A space first, since a path or a hyphenated name is several words to the segmenter.
  const space = text.lastIndexOf(" ", limit);
  const end = [sentence, space].find((at) => at > limit / 2) ?? findStart("word");
  return clip(text, text.slice(0, end).trimEnd().length);
}
