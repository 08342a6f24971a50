import type { FileCoverage, RunDetail } from "@revtrace/core";
import { formatDuration } from "../amounts.ts";
import { coverageGroups, coverageSummary, fileName, unlistedNote } from "../content/coverage.ts";
import { reuseNote } from "../content/outcome.ts";
import { promptCacheNote, stageTable } from "../content/tables.ts";
import { buildWaterfall, type WaterfallRow } from "../content/waterfall.ts";
import { type Content, type Html, html } from "./html.ts";
import { changeSize, inline, note } from "./parts.ts";

const LISTED_FILES = 50;

/** A span too short to see still gets a mark. */
const MIN_BAR_PERCENT = 0.4;

export function coverage(files: FileCoverage[]): Content {
  const groups = coverageGroups(files, LISTED_FILES).map((group) => {
    const lists = [...group.listed].map(([reason, sharing]) => [
      html`<ul>${sharing.map((file) => html`<li><span class="path">${fileName(file)}</span> ${changeSize(file)}</li>`)}</ul>`,
      reason && html`<p class="note">${inline(reason)}</p>`,
    ]);
    return html`<div>
      <dt><span class="badge ${group.coverage}">${group.coverage}</span></dt>
      <dd>${lists}${group.unlisted > 0 && note(unlistedNote(group))}</dd>
    </div>`;
  });
  return [
    note(`${coverageSummary(files)}.`),
    groups.length > 0 && html`<dl class="card coverage">${groups}</dl>`,
  ];
}

/** SVG, because the page's policy allows no style attribute to place a bar. */
function bar({ kind, startMs, durationMs, waitMs }: WaterfallRow, totalMs: number): Html {
  const percent = (ms: number): number => (100 * ms) / (totalMs || 1);
  const rect = (role: string, fromMs: number, lengthMs: number): Html => {
    const width = Math.max(percent(lengthMs), MIN_BAR_PERCENT);
    const x = Math.min(percent(fromMs), 100 - width);
    return html`<rect class="${role}" x="${x.toFixed(2)}%" width="${width.toFixed(2)}%" height="100%" rx="2"/>`;
  };
  const waited = kind === "call" ? waitMs : 0;
  const label = `Starts at ${formatDuration(startMs)}${waited > 0 ? `, waits ${formatDuration(waited)}` : ""}`;
  return html`<svg role="img" aria-label="${label}"><title>${label}</title>
    ${waited >= 1 && rect("waiting", startMs, waited)}${rect("working", startMs + waited, durationMs - waited)}
  </svg>`;
}

function spanRow(row: WaterfallRow, totalMs: number): Html {
  const { kind, label, problem, slowest, durationMs, spend } = row;
  const broken = row.status !== "completed";
  return html`<tr class="${kind}${slowest && " slowest"}${broken && " broken"}">
    <th scope="row">${label}${broken && " ✗"}</th>
    <td class="bar">${bar(row, totalMs)}</td>
    <td>${formatDuration(durationMs)}</td>${spend.map((cell) => html`<td class="spend">${cell}</td>`)}
  </tr>
  ${problem && html`<tr class="problem"><td colspan="6">${inline(problem)}</td></tr>`}`;
}

export function waterfall({ results }: RunDetail): Content {
  const { durationMs, lead, rows, notes } = buildWaterfall(results);
  if (rows.length === 0) return note(lead);
  return html`<p>${lead}</p>
    <div class="card sheet" tabindex="0" role="group" aria-label="Spans"><table class="waterfall">
      <thead><tr>
        <th>Span</th><th class="bar"><span>0</span><span>${formatDuration(durationMs)}</span></th><th>Time</th>
        ${["In", "Out", "Cost"].map((header) => html`<th class="spend">${header}</th>`)}
      </tr></thead>
      <tbody>${rows.map((row) => spanRow(row, durationMs))}</tbody>
    </table></div>
    <p class="note legend">
      <span class="stage">stage</span><span class="slowest">slowest stage</span>
      <span class="call">model</span><span class="waiting">waiting for a slot or a retry</span>
    </p>
    ${notes.map(note)}`;
}

export function costs(detail: RunDetail): Content {
  const { columns, rows } = stageTable(detail);
  const body = rows.map(
    ([name, ...cells]) =>
      html`<tr><th scope="row">${name}</th>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>`,
  );
  return html`${note(reuseNote(detail.report))}${note(promptCacheNote(detail.report.usage))}
    <div class="card sheet" tabindex="0" role="group" aria-label="Stages"><table>
      <thead><tr>${columns.map(({ header }) => html`<th>${header}</th>`)}</tr></thead>
      <tbody>${body.slice(0, -1)}</tbody><tfoot>${body.at(-1)}</tfoot>
    </table></div>`;
}
