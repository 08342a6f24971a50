import { frameLines } from "../content/frame.ts";
import type { Card, Listing, Pane } from "../overview/overview.ts";
import { phrase } from "../text.ts";
import type { Highlight } from "./highlight.ts";
import { type Content, type Html, html } from "./html.ts";
import { codeLine, inline, note, prose, severityBadge } from "./parts.ts";

function listing({ path, caption, lines }: Listing, highlight: Highlight): Content {
  if (lines.length === 0) return null;
  const framed = frameLines(lines.map((line) => ({ flagged: false, ...line })));
  const code = highlight(path, framed);
  const rows = framed.map((line, at) =>
    codeLine(line, code[at], line.flagged ? "high" : undefined),
  );
  return html`<div class="frame"><div class="hunk">${phrase(caption)}</div>${rows}</div>`;
}

function pane(content: Pane, highlight: Highlight): Html {
  const { heading, severity, title, facts = [], listings = [], notes = [] } = content;
  return html`<div class="pane">
    <p class="role">${phrase(heading)}</p>
    <p class="title">${severity && [severityBadge(severity), " "]}${inline(title)}</p>
    ${note(phrase(facts.join(" · ")))}
    ${[content.gist, content.prose].map((text) => prose(text ?? ""))}
    ${listings.map((each) => listing(each, highlight))}
    ${notes.map((text) => html`<p class="note">${inline(text)}</p>`)}
  </div>`;
}

/** The id is on what is folded away, so that a link to the card unfolds it. */
export function foldedCard(card: Card, open: boolean, highlight: Highlight): Html {
  const { id, marks, title, facts, columns } = card;
  return html`<details class="card file"${open && html` open`}>
    <summary>
      ${marks.map(({ label, tone }) => html`<span class="badge ${tone}">${phrase(label)}</span>`)}
      <span class="title">${inline(title)}</span>
      <span class="note">${phrase(facts.join(" · "))}</span>
    </summary>
    <div class="panes" id="${id}">${columns.map((panes) => html`<div>${panes.map((each) => pane(each, highlight))}</div>`)}</div>
  </details>`;
}
