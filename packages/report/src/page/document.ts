import { createHash } from "node:crypto";
import { INLINE_COMMAND } from "../text.ts";
import { CODE_STYLE } from "./code-style.ts";
import { type Content, Html, html } from "./html.ts";
import { PAGE_STYLE } from "./page-style.ts";

/** One self-contained HTML file. `ownStyle` adds to the style that all pages share. */
export function toDocument(title: string, content: Content, ownStyle = ""): string {
  const style = PAGE_STYLE + CODE_STYLE + ownStyle;
  // The page has no script, and may load nothing: its one stylesheet is allowed by its hash.
  const policy = [
    "default-src 'none'",
    `style-src 'sha256-${createHash("sha256").update(style).digest("base64")}'`,
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
  const page = html`<!doctype html><html lang="en"><head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>${title}</title>
    <style>${new Html(style)}</style>
  </head><body><main>${content}</main></body></html>`;
  // Untrusted text never starts a line here, so only the commands that CI finds anywhere remain.
  return `${page.markup.replace(INLINE_COMMAND, "&#91;")}\n`;
}
