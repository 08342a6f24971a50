import { languageOf } from "../languages.ts";

/** Those that the syntax rules know. */
const GRAMMARS = ["javascript", "typescript", "tsx", "python"] as const;
export type Grammar = (typeof GRAMMARS)[number];

export function grammarOf(path: string): Grammar | undefined {
  const language = languageOf(path);
  return GRAMMARS.find((grammar) => grammar === language?.name);
}
