import {
  type DiscardedCandidate,
  type Finding,
  type Report,
  type RunDetail,
  Severity,
} from "@revtrace/core";
import { formatCount } from "@revtrace/core/internal";
import { buildFrame, type FrameLine, suggestionLabel } from "../content/frame.ts";
import {
  discardedNote,
  formatLocation,
  listTags,
  PRE_EXISTING_NOTE,
  selectFindings,
} from "../content/outcome.ts";
import { OTHER_PLACES_HEADING } from "../content/places.ts";
import { phrase } from "../text.ts";
import type { ShownPlace } from "./excerpts.ts";
import type { Highlight } from "./highlight.ts";
import { type Content, type Html, html } from "./html.ts";
import { codeLine, inline, note, prose, severityBadge } from "./parts.ts";

const MAX_DISCARDED = 200;
const OUTCOME_LABELS = { rejected: "Rejected by the verifier", ungrounded: "Ungrounded" };

function toAnchorId({ id }: Finding): string {
  return `finding-${id.replace(/[^\w-]/g, "_")}`;
}

function codeBlock(lines: FrameLine[], code: Html[], severity?: Severity): Content {
  const rows = lines.map((line, index) =>
    codeLine(line, code[index], line.flagged ? severity : undefined),
  );
  return rows.length > 0 && html`<div class="frame">${rows}</div>`;
}

function doubt({ verdict }: Finding): Content {
  return verdict === "unverified" && html` <span class="badge incomplete">unverified</span>`;
}

/** From a finding to its other places, and from each of those back to it. */
function placeLinks({ partOf, otherPlaces = [] }: ShownPlace): Content {
  const link = (place: Finding): Html =>
    html`<a href="#${toAnchorId(place)}">${formatLocation(place)}</a>`;
  if (partOf) return html`<p class="note">Another place of the finding at ${link(partOf)}</p>`;
  const all = otherPlaces.map((place, at) => [at > 0 && ", ", link(place)]);
  return all.length > 0 && html`<p>${OTHER_PLACES_HEADING} ${all}</p>`;
}

/** A finding that stands `alone`, away from its lines in the diff, brings its own code. */
export function findingCard(
  finding: ShownPlace,
  highlight: Highlight,
  { alone = false } = {},
): Html {
  const { severity, path, origin, partOf } = finding;
  const { code, suggestion } = buildFrame(finding);
  return html`<article class="finding ${severity}" data-severity="${(partOf ?? finding).severity}" id="${toAnchorId(finding)}" tabindex="-1">
    <header>
      ${severityBadge(severity)}${doubt(finding)}
      ${origin === "pre_existing" && html` <span class="badge">pre-existing</span>`}
      <h3>${inline(finding.title)}</h3>
    </header>
    <p class="note">${[formatLocation(finding), ...listTags(finding), phrase((partOf ?? finding).id)].join(" · ")}</p>
    ${alone && codeBlock(code, highlight(path, code), severity)}
    ${finding.explanation !== partOf?.explanation && prose(finding.explanation)}
    ${placeLinks(finding)}
    ${suggestion && html`<div class="suggestion">${note(suggestionLabel(finding, suggestion))}${codeBlock(suggestion, highlight(path, suggestion))}</div>`}
  </article>`;
}

function links(findings: Finding[]): Html {
  const items = findings.map(
    (finding) => html`<li class="${finding.severity}" data-severity="${finding.severity}">
      <a href="#${toAnchorId(finding)}">
        <span class="title">${inline(finding.title)}${doubt(finding)}</span>
        <span class="note"><b>${finding.severity}</b> ${formatLocation(finding)}</span>
      </a>
    </li>`,
  );
  return html`<ul class="index">${items}</ul>`;
}

/** The severity filter, and a link to each finding. */
export function findingIndex(report: Report): Content {
  if (report.findings.length === 0) return null;
  const introduced = selectFindings(report, "introduced");
  const preExisting = selectFindings(report, "pre_existing");
  const boxes = Severity.options.map((severity) => {
    const total = report.findings.filter((finding) => finding.severity === severity).length;
    return (
      total > 0 &&
      html`<label class="${severity}"><input type="checkbox" id="show-${severity}" checked autocomplete="off">${severity} ${total}</label>`
    );
  });
  return html`<fieldset class="filter"><legend>Show severities</legend>${boxes}</fieldset>
    <p class="filtering">The filter is hiding findings.</p>
    ${introduced.length > 0 && [html`<h2>Findings</h2>`, links(introduced)]}
    ${preExisting.length > 0 && [html`<h2>Pre-existing</h2>`, note(PRE_EXISTING_NOTE), links(preExisting)]}`;
}

function candidateCard(candidate: DiscardedCandidate): Html {
  const { outcome, path, line, severity, source, evidence } = candidate;
  return html`<article class="card candidate">
    <header><span class="badge">${OUTCOME_LABELS[outcome]}</span><h3>${inline(candidate.title)}</h3></header>
    <p class="note">${phrase(path)}:${line} · claimed ${severity} · ${phrase(source)}</p>
    <dl>
      <dt>Claim</dt><dd>${prose(candidate.explanation)}</dd>
      <dt>Quote</dt><dd><code>${phrase(evidence)}</code></dd>
      <dt>Why not</dt><dd>${prose(candidate.reason)}</dd>
    </dl>
  </article>`;
}

export function discardedCards({ report, discarded }: RunDetail): Content {
  const total = report.discarded.rejected + report.discarded.ungrounded;
  if (total === 0) return null;
  const shown = discarded.slice(0, MAX_DISCARDED);
  const unshown = total - shown.length;
  return [
    note(discardedNote(report)),
    shown.map(candidateCard),
    unshown > 0 &&
      note(`Left out: ${formatCount(unshown, "candidate")}. The run's artifacts hold each one.`),
  ];
}
