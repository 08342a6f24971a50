import { Severity } from "@revtrace/core";

/** The filter needs no script: a cleared box hides whatever carries its severity. */
const FILTER = Severity.options.map(
  (severity) => `main:has(#show-${severity}:not(:checked)) [data-severity=${severity}]`,
);

/** A class such as `high` or `failed` sets `--tone`, which colours the element and its parts. */
export const PAGE_STYLE = `
:root {
  color-scheme: light dark;
  --page: light-dark(#f6f7f9, #0e1116);
  --card: light-dark(#ffffff, #161b22);
  --shade: light-dark(#eff1f4, #212731);
  --rule: light-dark(#d9dde3, #323a46);
  --ink: light-dark(#1b2028, #e4e9f0);
  --faint: light-dark(#545d6a, #a3adba);
  --red: light-dark(#b0201e, #ff9990);
  --orange: light-dark(#9c4004, #ffb077);
  --amber: light-dark(#775600, #e8c558);
  --green: light-dark(#146330, #76d891);
  --blue: light-dark(#1653b5, #8bbcff);
  --violet: light-dark(#6c35bd, #d0adff);
  --mono: ui-monospace, SFMono-Regular, Menlo, Consolas, "DejaVu Sans Mono", monospace;
}
.bad, .critical, .failed { --tone: var(--red) }
.high { --tone: var(--orange) }
.incomplete, .medium, .skipped { --tone: var(--amber) }
.good, .reviewed, .reused { --tone: var(--green) }
.low, .analyzed { --tone: var(--blue) }

* { box-sizing: border-box; margin: 0 }
body {
  background: var(--page); color: var(--ink); overflow-wrap: anywhere;
  font: 15px/1.5 system-ui, -apple-system, "Segoe UI", "Liberation Sans", sans-serif;
}
ul { padding: 0; list-style: none }
a { color: inherit; text-decoration: none }
code, .path, .size { font: 0.86em var(--mono) }
:is(p, h1, h3, .title) code { padding: 0.1em 0.3em; border-radius: 4px; background: var(--shade) }
:focus-visible { outline: 2px solid var(--blue); outline-offset: -2px }
.note { color: var(--faint); font-size: 13px }
.card { border: 1px solid var(--rule); border-radius: 8px; background: var(--card) }
.badge {
  display: inline-block; padding: 1px 8px; border-radius: 10px; white-space: nowrap;
  color: var(--tone); background: color-mix(in srgb, var(--tone) 12%, var(--card));
  font-size: 12px; font-weight: 600;
}
.badge.critical { background: var(--tone); color: var(--card) }
.badge[class=badge] { --tone: var(--faint) }
.callout {
  padding: 6px 12px; border-left: 3px solid var(--tone); border-radius: 0 6px 6px 0;
  background: color-mix(in srgb, var(--tone) 8%, var(--card));
}
.size { white-space: nowrap }
ins, del { text-decoration: none }
ins { color: var(--green) }
del { color: var(--red) }

.opening { border-top: 4px solid var(--tone); border-bottom: 1px solid var(--rule); background: var(--card) }
.opening > div, .columns { display: grid; max-width: 1360px; margin: auto; padding: 24px }
.opening > div { gap: 8px }
.brand { display: flex; gap: 12px; align-items: center; font-weight: 700 }
.brand .badge { padding: 2px 12px; border-radius: 14px; background: var(--tone); color: var(--card); font-size: 13px }
.subject { color: var(--faint); overflow-wrap: anywhere }
.subject b { color: var(--ink); font-weight: 600 }
h1 { font-size: 25px; line-height: 1.3; letter-spacing: -0.01em }
.figures { display: flex; flex-wrap: wrap; gap: 8px 44px; margin-top: 8px }
.figures dt { color: var(--faint); font-size: 13px }
.figures dd { font-size: 20px; font-weight: 600 }

.columns { grid-template-columns: 270px minmax(0, 1fr); gap: 28px; align-items: start }
nav { position: sticky; top: 16px; max-height: calc(100vh - 32px); overflow-y: auto; font-size: 14px }
nav a { display: block; padding: 4px 10px; border-radius: 6px }
nav a:hover { background: var(--shade) }
nav h2, nav legend {
  padding: 20px 0 6px; color: var(--faint);
  font-size: 12px; font-weight: 600; letter-spacing: 0.04em; text-transform: uppercase;
}
.sections { font-weight: 600 }
.filter { display: flex; flex-wrap: wrap; gap: 6px; min-width: 0; padding: 0; border: 0 }
.filter label {
  display: flex; gap: 6px; align-items: center; padding: 3px 10px 3px 8px; cursor: pointer;
  border: 1px solid var(--rule); border-radius: 6px; background: var(--card);
}
.filter input { accent-color: var(--tone); outline-offset: 2px }
.filtering { display: none; margin-top: 8px; color: var(--amber); font-weight: 600 }
nav:has(input:not(:checked)) .filtering { display: block }
${FILTER.join(",\n")} { display: none }
.index li { margin-top: 6px; border-left: 3px solid var(--tone) }
.index a { border-radius: 0 6px 6px 0 }
.index .title { display: block; line-height: 1.4 }
.index b { color: var(--tone) }

section { display: grid; grid-template-columns: minmax(0, 1fr); gap: 10px; margin-bottom: 32px; scroll-margin-top: 16px }
section:focus-visible { outline: 0 }
section:focus-visible h2 { text-decoration: underline var(--blue) 2px }
section h2 { font-size: 18px }
article { display: grid; grid-template-columns: minmax(0, 1fr); gap: 6px; padding: 12px 14px; font-size: 14px }
article header { display: flex; flex-wrap: wrap; gap: 4px 8px; align-items: baseline }
h3 { font-size: 15px }
.candidate dl, .coverage > div { display: grid; grid-template-columns: 84px minmax(0, 1fr); gap: 4px 12px }
.candidate dt { color: var(--faint) }
.coverage > div { padding: 10px 14px }
.coverage > div + div { border-top: 1px solid var(--rule) }
.coverage .note + ul { margin-top: 8px }

.sheet { overflow-x: auto }
table { width: 100%; border-collapse: collapse; font-size: 13px; font-variant-numeric: tabular-nums }
th, td { padding: 5px 14px; font-weight: inherit; text-align: right; white-space: nowrap }
th:first-child { text-align: left }
thead { color: var(--faint) }
tbody tr:not(.call, .problem), tfoot tr { border-top: 1px solid var(--shade) }
tfoot, tr.slowest { font-weight: 700 }
.stage { --bar: light-dark(#4577d4, #5b93ee) }
.call { --bar: light-dark(#12917f, #3fc3ae) }
.slowest { --bar: light-dark(#c77700, #eaa73c) }
.broken { --bar: light-dark(#d2342f, #f4675f) }
.waiting { --bar: light-dark(#c9cfd8, #4a5462) }
.waterfall :is(th, td) { padding-inline: 10px }
tr.call { color: var(--faint) }
tr.call > * { padding-top: 0 }
tr.call th { padding-left: 24px }
tr.broken { color: var(--red) }
.bar { width: 100%; min-width: 110px; text-align: left; white-space: normal }
.bar span + span { float: right }
.bar svg { display: block; width: 100%; height: 12px }
.call svg { height: 7px }
.waterfall .problem td { padding: 0 10px 5px 38px; color: var(--red); text-align: left; white-space: normal }
rect { fill: var(--bar) }
.legend { display: flex; flex-wrap: wrap; gap: 0 18px }
.legend span::before {
  content: ""; display: inline-block; width: 16px; height: 8px; margin-right: 6px;
  border-radius: 2px; background: var(--bar);
}

@media (max-width: 900px) {
  .opening > div, .columns { padding: 16px 12px }
  .columns { grid-template-columns: minmax(0, 1fr) }
  h1 { font-size: 21px }
  .figures { column-gap: 24px }
  nav { position: static; max-height: none }
  .sections { display: flex; flex-wrap: wrap }
  .spend { display: none }
  th, td, .waterfall :is(th, td) { padding-inline: 6px }
  thead th { white-space: normal; overflow-wrap: normal }
}
@media print {
  :root { color-scheme: light; --page: #ffffff; print-color-adjust: exact }
  nav { display: none }
  details::details-content { content-visibility: visible }
  section { display: block }
  section > * + * { margin-top: 10px }
  h2, h3, h2 + p { break-after: avoid }
}
`;
