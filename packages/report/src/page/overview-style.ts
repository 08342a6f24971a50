/** What an overview adds to the shared style: one column, meters, squares, and cards of panes. */
export const OVERVIEW_STYLE = `
.neutral { --tone: var(--blue) }
.opening > div { gap: 12px; padding-block: 28px 32px }
h1 { max-width: 46em; font-size: 32px; line-height: 1.2; letter-spacing: -0.02em }
.lead { font-size: 17px }
.lead, section > p, .items, .sheet:not(:has(.meter, th:nth-child(7))) { max-width: 880px }
p code { white-space: pre-wrap }
.squares { display: flex; flex-wrap: wrap; gap: 4px; margin: 8px 0 6px }
.squares a {
  width: 24px; height: 24px; border: 2px solid var(--tone); border-radius: 5px;
}
.squares .good { background: var(--tone) }
.squares:has(:nth-child(41)) { gap: 3px }
.squares:has(:nth-child(41)) a { width: 12px; height: 12px; border-width: 1px; border-radius: 3px }
.figures { display: grid; grid-template-columns: repeat(auto-fit, minmax(150px, 1fr)); gap: 12px }
.figures > div { display: grid; grid-row: span 3; grid-template-rows: subgrid; row-gap: 0; padding: 12px 16px; border-radius: 8px; background: var(--page) }
.figures dd { font-size: 26px; line-height: 1.35; letter-spacing: -0.01em }
.figures .note { font-size: 13px; font-weight: 400; letter-spacing: 0 }

.columns { grid-template-columns: minmax(0, 1fr); gap: 24px; padding-top: 12px }
nav { position: static; max-height: none; margin-inline: -10px; color: var(--faint) }
.sections { display: flex; flex-wrap: wrap }
section { margin-bottom: 40px }
section h2 { font-size: 20px }
.items { padding-left: 20px; list-style: disc }
.items li + li { margin-top: 6px }

table { font-size: 14px }
th, td { padding-block: 8px }
thead { font-size: 13px }
.left, tbody th { text-align: left; white-space: normal; overflow-wrap: break-word }
tbody th { max-width: 50vw; font-weight: 600 }
.meter { width: 28%; padding-right: 28px; text-align: left; white-space: normal }
.meter > * { white-space: nowrap }
.meter b { margin-right: 6px }
.meter svg { display: block; width: 100%; height: 14px; overflow: visible }
.meter rect { fill: color-mix(in srgb, var(--tone) 62%, var(--card)) }
.meter .track { fill: var(--shade) }
.meter line { stroke: var(--ink); stroke-width: 1.25 }

.file summary { padding-block: 10px }
.file summary .title { flex: 1 1 200px }
.title { font-weight: 600 }
.panes { display: flex; border-top: 1px solid var(--rule); font-size: 14px; scroll-margin-top: 80px }
.panes > div { flex: 1; min-width: 0 }
.panes > :nth-child(2):not(:last-child) { flex: 0.8 }
.panes > div + div { border-left: 1px solid var(--rule) }
.file:has(:target) { outline: 2px solid var(--blue) }
.pane { display: grid; grid-template-columns: minmax(0, 1fr); gap: 6px; padding: 12px 14px 14px }
.pane + .pane { border-top: 1px solid var(--rule) }
.role { color: var(--faint); font-size: 11.5px; font-weight: 600; letter-spacing: 0.05em; text-transform: uppercase }
.pane :is(.hunk, .line) { font-size: 12px; line-height: 19px }
.pane .title + .note { margin-top: -4px }
.pane .hunk { padding-inline: 10px; border-top: 0 }
.pane .number { min-width: 5ch; padding-right: 0 }
.pane .number:first-child { display: none }
.pane .line code { padding-right: 6px; tab-size: 2 }

@media screen and (max-width: 900px) {
  h1 { font-size: 24px }
  .lead { font-size: 15px }
  .figures dd { font-size: 21px }
  th, td, .meter { padding-inline: 8px }
  .meter .note { display: block; font-size: 12px; white-space: normal; overflow-wrap: normal }
  .meter b { margin: 0 }
  .figures > :last-child:nth-child(odd) { grid-column: 1 / -1 }
  .panes { display: block }
  .panes > div + div { border-top: 1px solid var(--rule); border-left: 0 }
}
@media print {
  body { zoom: 0.68 }
  .opening > div, .columns { padding-inline: 0 }
  .figures > div { background: var(--shade) }
  .file, .sheet { break-inside: avoid }
  .file summary::before { display: none }
}
`;
