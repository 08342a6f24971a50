import type { Analyzer, ContextSource } from "@revtrace/core";
import { contextSource } from "./context/source.ts";
import type { AnalyzerOptions } from "./grammars.ts";
import { lockfileAnalyzer } from "./lockfiles/analyzer.ts";
import { syntaxAnalyzer } from "./syntax/analyzer.ts";
import { textAnalyzer } from "./text-rules.ts";

export { type AnalyzerOptions, grammarFiles } from "./grammars.ts";
export { createSyntaxCheck } from "./syntax-check.ts";

export interface ContextSourceOptions extends AnalyzerOptions {
  /** A SQLite file that keeps what was parsed, so that a later call parses only what changed. */
  cacheFile?: string | undefined;
}

/** The built-in analyzers. A grammar is loaded only when a change has a file in its language. */
export function createAnalyzers({ grammarFolder }: AnalyzerOptions = {}): Analyzer[] {
  return [syntaxAnalyzer(grammarFolder), textAnalyzer, lockfileAnalyzer];
}

/** Finds the code around a change: what encloses it, what it uses, and what calls it. */
export function createContextSource({
  grammarFolder,
  cacheFile,
}: ContextSourceOptions = {}): ContextSource {
  return contextSource(grammarFolder, cacheFile);
}
