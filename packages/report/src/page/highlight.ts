import { createContext, Script } from "node:vm";
import type { DiffLine } from "@revtrace/core";
import core from "highlight.js/lib/core";
import bash from "highlight.js/lib/languages/bash";
import c from "highlight.js/lib/languages/c";
import cpp from "highlight.js/lib/languages/cpp";
import csharp from "highlight.js/lib/languages/csharp";
import css from "highlight.js/lib/languages/css";
import go from "highlight.js/lib/languages/go";
import ini from "highlight.js/lib/languages/ini";
import java from "highlight.js/lib/languages/java";
import javascript from "highlight.js/lib/languages/javascript";
import json from "highlight.js/lib/languages/json";
import kotlin from "highlight.js/lib/languages/kotlin";
import php from "highlight.js/lib/languages/php";
import python from "highlight.js/lib/languages/python";
import ruby from "highlight.js/lib/languages/ruby";
import rust from "highlight.js/lib/languages/rust";
import sql from "highlight.js/lib/languages/sql";
import swift from "highlight.js/lib/languages/swift";
import typescript from "highlight.js/lib/languages/typescript";
import xml from "highlight.js/lib/languages/xml";
import yaml from "highlight.js/lib/languages/yaml";
import { Html, html } from "./html.ts";
import { guessOpenToken } from "./open-token.ts";

const GRAMMARS = {
  ...{ bash, c, cpp, csharp, css, go, ini, java, javascript, json },
  ...{ kotlin, php, python, ruby, rust, sql, swift, typescript, xml, yaml },
};

/** Some grammars take quadratic time on odd text. Past this much in all, code stays plain. */
const BUDGET_MS = 3000;

/** Gives each line's markup. The lines are one hunk, or part of one, with nothing hidden in them. */
export type Highlight = (path: string, lines: DiffLine[]) => Html[];

/** A token may run over several lines, and each line needs tags of its own. */
function splitMarkupLines(markup: string): Html[] {
  const open: string[] = [];
  return markup.split("\n").map((line) => {
    const reopened = open.join("");
    for (const [tag] of line.matchAll(/<[^>]+>/g)) {
      if (tag === "</span>") open.pop();
      else open.push(tag);
    }
    return new Html(reopened + line + "</span>".repeat(open.length));
  });
}

/** A highlighter for one page. */
export function createHighlight(): Highlight {
  const highlighter = core.newInstance();
  for (const [name, grammar] of Object.entries(GRAMMARS)) {
    highlighter.registerLanguage(name, grammar);
  }
  // Only a script's timeout can stop a regular expression that is running.
  const script = new Script("job()");
  const context = createContext();
  let remainingMs = BUDGET_MS;

  const paint = (language: string, side: DiffLine[]): [DiffLine, Html | undefined][] => {
    if (remainingMs <= 0 || side.length === 0) return [];
    const texts = side.map(({ text }) => text);
    const isAtTop = side[0]?.oldLine === 1 || side[0]?.newLine === 1;
    const opening = isAtTop ? undefined : guessOpenToken(language, texts);
    const lead = opening === undefined ? [] : [opening];
    const source = [...lead, ...texts].join("\n");
    context.job = (): string => highlighter.highlight(source, { language }).value;
    const start = performance.now();
    try {
      const markup = splitMarkupLines(
        script.runInContext(context, { timeout: Math.ceil(remainingMs) }),
      );
      return side.map((line, index) => [line, markup[lead.length + index]]);
    } catch {
      // If highlighting fails, the code is shown plain.
      return [];
    } finally {
      remainingMs -= performance.now() - start;
    }
  };

  return (path, lines) => {
    // highlight.js accepts a file extension as a language's name.
    const grammar = highlighter.getLanguage(path.slice(path.lastIndexOf(".") + 1));
    const language = Object.keys(GRAMMARS).find((it) => highlighter.getLanguage(it) === grammar);
    // Old and new lines are highlighted apart, because mixed they are not valid code.
    const after = lines.filter(({ kind }) => kind !== "deleted");
    const before = after.length < lines.length ? lines.filter(({ kind }) => kind !== "added") : [];
    const painted = new Map(language ? [before, after].flatMap((it) => paint(language, it)) : []);
    return lines.map((line) => painted.get(line) ?? html`${line.text}`);
  };
}
