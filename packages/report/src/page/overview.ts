import type { Meter, Overview, Passage, Table, Tally } from "../overview/overview.ts";
import { phrase } from "../text.ts";
import { foldedCard } from "./cards.ts";
import { toDocument } from "./document.ts";
import { createHighlight, type Highlight } from "./highlight.ts";
import { type Content, type Html, html } from "./html.ts";
import { OVERVIEW_STYLE } from "./overview-style.ts";
import { inline, note } from "./parts.ts";

/** SVG, because the page's policy allows no style attribute to size a bar. */
function meter({ text, detail, share, interval, tone }: Meter): Html {
  const at = (part: number): string => `${(100 * part).toFixed(1)}%`;
  const [low, high] = interval?.map(at) ?? [];
  const range = html`<line x1="${low}" x2="${high}" y1="7" y2="7"/>
    <line x1="${low}" x2="${low}" y1="1" y2="13"/><line x1="${high}" x2="${high}" y1="1" y2="13"/>`;
  const bar = html`<svg aria-hidden="true">
    <rect class="track" y="3" width="100%" height="8" rx="2"/>
    <rect y="3" width="${at(share ?? 0)}" height="8" rx="2"/>${interval && range}
  </svg>`;
  return html`<td class="meter ${tone}"><b>${phrase(text)}</b> <span class="note">${phrase(detail)}</span>${share !== null && bar}</td>`;
}

function table({ columns, rows, totalled }: Table): Html {
  const side = (at: number): string =>
    columns[at]?.align === "right" && typeof rows[0]?.[at] !== "object" ? "right" : "left";
  const lines = rows.map((row) => {
    const cells = row.map((cell, at) => {
      if (typeof cell !== "string") return meter(cell);
      if (at === 0) return html`<th scope="row">${inline(cell)}</th>`;
      return html`<td class="${side(at)}">${inline(cell)}</td>`;
    });
    return html`<tr>${cells}</tr>`;
  });
  const total = totalled && html`<tfoot>${lines.pop()}</tfoot>`;
  const headers = columns.map(({ header }) => phrase(header));
  return html`<div class="card sheet" tabindex="0" role="group" aria-label="${headers.join(", ")}"><table>
    <thead><tr>${headers.map((header, at) => html`<th class="${side(at)}">${header}</th>`)}</tr></thead>
    <tbody>${lines}</tbody>${total}
  </table></div>`;
}

function block(each: Passage, highlight: Highlight): Content {
  if ("text" in each) return html`<p>${inline(each.text)}</p>`;
  if ("note" in each) return html`<p class="note">${inline(each.note)}</p>`;
  if ("rows" in each) return table(each);
  if ("items" in each) {
    return html`<ul class="items">${each.items.map((item) => html`<li>${inline(item)}</li>`)}</ul>`;
  }
  return each.cards.map((card, at) => foldedCard(card, at < each.open, highlight));
}

/** The keyboard skips the squares, since it reaches each card anyway. */
function tally({ caption, squares }: Tally): Html {
  const links = squares.map(
    ({ cardId, label, tone }) =>
      html`<a class="${tone}" href="#${cardId}" tabindex="-1" title="${phrase(label)}"></a>`,
  );
  return html`<div><p class="squares">${links}</p><p class="note">${phrase(caption)}</p></div>`;
}

function opening(overview: Overview): Html {
  const { kind, subject, headline, lead, warnings, figures, tallies = [] } = overview;
  const [name, ...rest] = subject.map(phrase);
  const tiles = figures.map(
    ({ name, value, note }) =>
      html`<div><dt>${inline(name)}</dt><dd>${phrase(value)}</dd><dd class="note">${inline(note)}</dd></div>`,
  );
  return html`<p class="brand">Revtrace <span class="badge neutral">${kind}</span></p>
    <p class="subject"><b>${name}</b>${rest.map((text) => ` · ${text}`)}</p>
    <h1>${inline(headline)}</h1>
    ${lead.map((text) => html`<p class="lead">${inline(text)}</p>`)}
    ${warnings.map((text) => html`<p class="callout incomplete">${inline(text)}</p>`)}
    ${tiles.length > 0 && html`<dl class="figures">${tiles}</dl>`}
    ${tallies.map(tally)}
    ${note(phrase(overview.footnote ?? ""))}`;
}

export function overviewPage(overview: Overview): string {
  const { headline, subject, sections } = overview;
  const highlight = createHighlight();
  const links = sections.map(
    ({ id, title }) => html`<li><a href="#${id}">${phrase(title)}</a></li>`,
  );
  const parts = sections.map(
    ({ id, title, blocks }) =>
      html`<section id="${id}" tabindex="-1"><h2>${phrase(title)}</h2>${blocks.map((each) => block(each, highlight))}</section>`,
  );
  return toDocument(
    [headline, ...subject.slice(0, 1), "Revtrace"].map(phrase).join(" · "),
    html`<header class="opening neutral"><div>${opening(overview)}</div></header>
      <div class="columns">
        ${links.length > 1 && html`<nav aria-label="Sections"><ul class="sections">${links}</ul></nav>`}
        <div>${parts}</div>
      </div>`,
    OVERVIEW_STYLE,
  );
}
