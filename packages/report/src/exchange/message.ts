import { document, inline, prose } from "../markdown/syntax.ts";
import { phrase, splitParagraphs } from "../text.ts";
import type { Notice } from "./notices.ts";

export function lineMessage({ title, explanation }: Notice): string {
  const opening = phrase(title).replace(/(?<![.!?])$/, ".");
  return [opening, ...splitParagraphs(explanation).flat()].join(" ");
}

export function markdownMessage({ title, explanation }: Notice): string {
  // GitLab obeys a comment's line that starts with a slash, such as `/approve`.
  return document([inline(title), ...prose(explanation)])
    .replace(/^\//gm, "\\/")
    .trimEnd();
}
