import type { DiffLine, Severity } from "@revtrace/core";
import { SIGNS } from "../content/frame.ts";
import { phrase, splitInlineCode, splitParagraphs } from "../text.ts";
import { type Content, type Html, html } from "./html.ts";

/** Untrusted text as one line that keeps its inline code. */
export function inline(text: string): Content {
  return splitInlineCode(phrase(text)).map((piece) =>
    piece.code ? html`<code>${piece.text}</code>` : piece.text,
  );
}

export function prose(text: string): Content {
  return splitParagraphs(text).map(
    (lines) => html`<p>${lines.map((line, index) => [index > 0 && html`<br>`, inline(line)])}</p>`,
  );
}

export function note(text: string | null): Content {
  return text && html`<p class="note">${text}</p>`;
}

export function severityBadge(severity: Severity): Html {
  return html`<span class="badge ${severity}">${severity}</span>`;
}

export function changeSize(file: { additions: number; deletions: number }): Html {
  return html`<span class="size"><ins>+${file.additions}</ins> <del>−${file.deletions}</del></span>`;
}

/** `severity` is that of a finding that points at the line. */
export function codeLine(line: DiffLine, code: Content, severity?: Severity): Html {
  return html`<div class="line ${line.kind}${severity && ` flagged ${severity}`}">
    <span class="number">${line.oldLine}</span><span class="number">${line.newLine}</span>
    <span class="sign">${SIGNS[line.kind]}</span><code>${code}</code>
  </div>`;
}
