import { posix } from "node:path";
import { findLanguage } from "@revtrace/core/internal";
import { sliceByTokens } from "tokenx";
import { countTokens } from "../../shared/tokens.ts";
import { isExample, judgeBearing } from "./bearing.ts";
import { splitIntoItems } from "./items.ts";

/** A piece of some rules that is sent whole or not at all, if it isn't very long. */
export interface Passage {
  /** Its headings and lead-in, which are sent once for the passages that share them. */
  context: string;
  text: string;
}

export interface Offer extends Passage {
  isRule: boolean;
  tokens: number;
  /** In lower case, for telling whether it names a language or a folder. */
  words: ReadonlySet<string>;
}

/** Where not everything fits, the file is a manual, and its background gets only this much room. */
const BACKGROUND_SHARE = 0.25;
/** A shorter passage is never cut, since its end may hold an exception. */
const LONGEST_UNCUT = 300;
const OTHER_NAMES: Record<string, string[]> = {
  tsx: ["typescript", "react"],
  csharp: ["c#"],
  c: ["c++"],
  go: ["golang"],
};

/** The parts of a guideline for coding agents that may bear on a review, in their order. */
export function listOffers(markdown: string): Offer[] {
  const items = splitIntoItems(markdown);
  // A heading that stands above everything is the file's title.
  const hasTitle = items.every(({ headings }) => headings[0] === items[0]?.headings[0]);
  const skipped = Number(hasTitle && items.some(({ headings }) => headings.length > 1));
  return items.flatMap((whole) => {
    let item = { ...whole, headings: whole.headings.slice(skipped) };
    let bearing = judgeBearing(item);
    // The sentence before an example may be a rule, though the example adds nothing.
    if (bearing === "unrelated" && isExample(item)) {
      item = { headings: item.headings, leadIn: "", text: item.leadIn };
      bearing = judgeBearing(item);
    }
    if (bearing === "unrelated") return [];
    const { headings, leadIn, text } = item;
    const context = [headings.length > 0 && `# ${headings.join(" > ")}`, leadIn].filter(Boolean);
    const all = [...context, text].join(" ");
    const words = new Set(all.toLowerCase().match(/[\w#+-]+/g));
    const tokens = countTokens(text) + 1;
    return { context: context.join("\n"), text, isRule: bearing === "rule", tokens, words };
  });
}

/** The words by which a guideline may name a file's language or one of its folders. */
export function listTopics(path: string): string[] {
  const language = findLanguage(path)?.name ?? "";
  const folders = posix.dirname(path).toLowerCase().split("/");
  return [language, ...(OTHER_NAMES[language] ?? []), ...folders].filter(Boolean);
}

/**
 * The text to send of each offer that fits. Rules come before background, and within each, those
 * on the file's topics come first.
 */
export function chooseOffers(
  offers: readonly Offer[],
  topics: readonly string[],
  maxTokens: number,
): Map<Offer, string> {
  const isOnTopic = ({ words }: Offer): number => Number(topics.some((it) => words.has(it)));
  const ranked = offers.toSorted(
    (a, b) => Number(b.isRule) - Number(a.isRule) || isOnTopic(b) - isOnTopic(a),
  );
  const chosen = new Map<Offer, string>();
  const contexts = new Set<string>();
  const allFit = offers.reduce((sum, { tokens }) => sum + tokens, 0) <= maxTokens;
  let [left, leftForBackground] = [maxTokens, maxTokens * (allFit ? 1 : BACKGROUND_SHARE)];
  for (const offer of ranked) {
    const room = offer.isRule ? left : Math.min(left, leftForBackground);
    const forContext = contexts.has(offer.context) ? 0 : countTokens(offer.context);
    const fits = forContext + offer.tokens <= room;
    if (!fits && offer.tokens <= LONGEST_UNCUT) continue;
    const text = fits ? offer.text : cutAtSentence(offer.text, room - forContext);
    if (text === "") continue;
    const spent = forContext + (fits ? offer.tokens : countTokens(text));
    chosen.set(offer, text);
    contexts.add(offer.context);
    left -= spent;
    if (!offer.isRule) leftForBackground -= spent;
  }
  return chosen;
}

/** As much as fits, up to the end of a sentence, a list item or a paragraph. */
export function cutAtSentence(text: string, maxTokens: number): string {
  const room = maxTokens > 0 ? sliceByTokens(text, 0, Math.floor(maxTokens)).length : 0;
  if (room >= text.length) return text;
  const ends = text
    .slice(0, room + 8)
    .matchAll(/(?<!\b(?:e\.g|i\.e|vs|\d))[.!?](?=\s)|[。！？]|\n(?=\n| *(?:[-*+|#]|\d+\.) )/g);
  const last = [...ends].findLast(({ index }) => index < room);
  return last ? text.slice(0, last.index + 1).trimEnd() : "";
}

export function joinPassages(passages: readonly Passage[]): string {
  return [...Map.groupBy(passages, ({ context }) => context)]
    .flatMap(([context, group]) => [context, ...new Set(group.map(({ text }) => text))])
    .filter(Boolean)
    .join("\n");
}
