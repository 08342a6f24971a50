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

/** The grammars take quadratic time on some text, so each call gets a bounded amount of it. */
const MAX_LINE_CHARS = 200;
const MAX_BLOCK_LINES = 400;

const highlighter = core.newInstance();
for (const [name, grammar] of Object.entries({
  ...{ bash, c, cpp, csharp, css, go, ini, java, javascript, json },
  ...{ kotlin, php, python, ruby, rust, sql, swift, typescript, xml, yaml },
})) {
  highlighter.registerLanguage(name, grammar);
}

/** A token may run over several lines, and each line needs tags of its own. */
function linesOf(markup: string): Html[] {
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

/** Each line's markup. The lines are one hunk, or part of one, with nothing hidden in them. */
export function highlighted(path: string, lines: DiffLine[]): Html[] {
  // The grammars answer to their files' extensions.
  const language = path.slice(path.lastIndexOf(".") + 1);
  const painted = new Map<DiffLine, Html | undefined>();
  const paint = (side: DiffLine[]): void => {
    for (let start = 0; start < side.length; start += MAX_BLOCK_LINES) {
      const block = side.slice(start, start + MAX_BLOCK_LINES);
      const source = block.map(({ text }) => text).join("\n");
      const markup = linesOf(highlighter.highlight(source, { language }).value);
      for (const [index, line] of block.entries()) painted.set(line, markup[index]);
    }
  };
  if (highlighter.getLanguage(language)) {
    // Each side is code that parses; the two mixed are not.
    const short = lines.filter(({ text }) => text.length <= MAX_LINE_CHARS);
    if (short.some(({ kind }) => kind === "deleted")) {
      paint(short.filter(({ kind }) => kind !== "added"));
    }
    paint(short.filter(({ kind }) => kind !== "deleted"));
  }
  return lines.map((line) => painted.get(line) ?? html`${line.text}`);
}
