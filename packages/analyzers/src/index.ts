import type { Analyzer, ContextSource, SyntaxCheck } from "@revtrace/core";
import { contextSource } from "./context/source.ts";
import { lockfileAnalyzer } from "./lockfiles/analyzer.ts";
import { syntaxAnalyzer } from "./syntax/analyzer.ts";
import { syntaxCheck } from "./syntax-check.ts";
import { textAnalyzer } from "./text-rules.ts";

export { grammarFiles } from "./grammars.ts";

export interface AnalyzerOptions {
  /** A folder with a copy of each of `grammarFiles()`, for a bundle that has no node_modules. */
  grammarFolder?: string | undefined;
}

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

/** Counts a file's syntax errors, in JSON and in the languages that have a grammar. */
export function createSyntaxCheck({ grammarFolder }: AnalyzerOptions = {}): SyntaxCheck {
  return syntaxCheck(grammarFolder);
}
