import { findParsedLanguage } from "../grammars.ts";

/** Those that the syntax rules know. */
const GRAMMARS = ["javascript", "typescript", "tsx", "python"] as const;
export type Grammar = (typeof GRAMMARS)[number];

export function findGrammar(path: string): Grammar | undefined {
  const language = findParsedLanguage(path);
  return GRAMMARS.find((grammar) => grammar === language?.name);
}
