import type { Report, RunDetail } from "@revtrace/core";
import { formatDuration, formatSpent } from "../amounts.ts";
import { dismissedHeading, dismissedLines } from "../content/dismissed.ts";
import { describeOutcome, listRunFacts } from "../content/outcome.ts";
import { measureRunTime } from "../content/tables.ts";
import { phrase } from "../text.ts";
import { costs, coverage, waterfall } from "./accounts.ts";
import { changes } from "./changes.ts";
import { toDocument } from "./document.ts";
import { discardedCards, findingIndex } from "./findings.ts";
import { type Content, type Html, html } from "./html.ts";
import { inline, note } from "./parts.ts";

const SPENT_NAMES = ["Tokens in", "Tokens out", "Cost"];

/** The repository and the branch, as far as they are known. */
function listPlaceNames({ subject }: Report): string[] {
  return [subject?.repository, subject?.branch].flatMap((name) => (name ? phrase(name) : []));
}

function subjectLine(report: Report): Content {
  const names = listPlaceNames(report).map((name) => html`<b>${name}</b> · `);
  return report.subject && html`<p class="subject">${names}${phrase(report.subject.change)}</p>`;
}

function opening(report: Report): Html {
  const { label, tone } = describeOutcome(report);
  return html`<p class="brand">Revtrace <span class="badge ${tone}">${label}</span></p>
    ${subjectLine(report)}
    <h1>${inline(report.headline)}</h1>
    ${report.reasons.map((reason) => html`<p class="callout ${tone}">${inline(reason)}</p>`)}
    ${report.warnings.map((text) => html`<p class="callout incomplete"><b>Warning:</b> ${inline(text)}</p>`)}`;
}

function overview(detail: RunDetail): Html {
  const { report } = detail;
  const { calls } = report.usage;
  const spent = formatSpent(report.usage).map((value, at) => [SPENT_NAMES[at], value]);
  const read = report.files.filter((file) => ["reviewed", "reused"].includes(file.coverage));
  const figures = [
    ["Files reviewed", `${read.length} of ${report.files.length}`],
    ["Time", formatDuration(measureRunTime(detail))],
    ["Model calls", calls],
    ...(calls > 0 ? spent : []),
  ];
  const facts = listRunFacts(report).map((fact) => fact.join(" "));
  return html`${report.summary.trim() && html`<p><b>Summary:</b> ${inline(report.summary)}</p>`}<p class="note">${facts.join(" · ")}</p>
    <dl class="figures">${figures.map(([name, value]) => html`<div><dt>${name}</dt><dd>${value}</dd></div>`)}</dl>`;
}

function body(detail: RunDetail): Html {
  const { report } = detail;
  const quiet = Boolean(report.dismissed?.length) && dismissedLines(report).map(note);
  const all: { id: string; title: string; content: Content }[] = [
    { id: "changes", title: "Changes", content: changes(detail) },
    { id: "dismissed", title: dismissedHeading(report), content: quiet },
    { id: "dropped", title: "Dropped candidates", content: discardedCards(detail) },
    { id: "timeline", title: "Timeline", content: waterfall(detail) },
    { id: "coverage", title: "Coverage", content: coverage(report.files) },
    { id: "cost", title: "Time and cost", content: costs(detail) },
  ];
  const sections = all.filter(({ content }) => content);
  return html`<div class="columns">
    <nav aria-label="Sections and findings">
      <ul class="sections">${sections.map(({ id, title }) => html`<li><a href="#${id}">${title}</a></li>`)}</ul>
      ${findingIndex(report)}
    </nav>
    <div>${sections.map(({ id, title, content }) => html`<section id="${id}" tabindex="-1"><h2>${title}</h2>${content}</section>`)}</div>
  </div>`;
}

export function runPage(detail: RunDetail): string {
  const { report } = detail;
  const { label, tone } = describeOutcome(report);
  const reviewed = report.status !== "input_error";
  return toDocument(
    `${label}: ${[phrase(report.headline), ...listPlaceNames(report), "Revtrace"].join(" · ")}`,
    html`<header class="opening ${tone}"><div>${opening(report)}${reviewed && overview(detail)}</div></header>
      ${reviewed && body(detail)}`,
  );
}
