/** The diff, the findings inside it, and the highlighter's tokens. */
export const CODE_STYLE = `
.file { overflow: clip }
.file summary {
  display: flex; flex-wrap: wrap; gap: 2px 12px; align-items: center;
  padding: 8px 14px; border-radius: 7px; cursor: pointer;
}
.file summary::before {
  content: ""; width: 7px; height: 7px; border: solid var(--faint); border-width: 0 2px 2px 0;
  rotate: -45deg;
}
.file[open] summary::before { rotate: 45deg; translate: 0 -2px }
.file summary .path { flex: 1 1 120px; font-weight: 700 }
.file > .note { padding: 8px 14px; border-top: 1px solid var(--rule) }
.hunk, .line { font: 12.5px/20px var(--mono) }
.hunk { padding: 2px 14px; border-block: 1px solid var(--rule); background: var(--shade); color: var(--faint) }
.line { display: flex }
.line code { flex: 1; min-width: 0; padding-right: 12px; font: inherit; white-space: pre-wrap; tab-size: 4 }
.number, .sign { flex: none; color: var(--faint); user-select: none }
.number { min-width: 6ch; padding-right: 1ch; text-align: right }
.sign { width: 3ch; text-align: center }
.added { background: light-dark(#e7f8ec, #15291f) }
.deleted { background: light-dark(#fdeeed, #321c1f) }
.flagged { box-shadow: inset 4px 0 var(--tone) }
.flagged .number { color: var(--ink); font-weight: 700 }
.finding {
  margin: 8px 14px 10px; border: 1px solid var(--rule); border-left: 4px solid var(--tone);
  border-radius: 6px; background: var(--card); box-shadow: 0 1px 4px #0002; scroll-margin-top: 30vh;
}
.finding:target { outline: 2px solid var(--tone); outline-offset: 0 }
.frame { overflow: clip; border: 1px solid var(--rule); border-radius: 6px }
.suggestion .frame { margin-top: 2px }
.suggestion .number { display: none }

.hljs-comment, .hljs-meta { color: var(--faint) }
.hljs-keyword, .hljs-name, .hljs-selector-tag, .hljs-doctag { color: var(--violet) }
.hljs-string, .hljs-regexp { color: var(--green) }
.hljs-number, .hljs-literal, .hljs-symbol, .hljs-type, .hljs-built_in { color: var(--orange) }
.hljs-title, .hljs-attr, .hljs-attribute, .hljs-section, .hljs-selector-class { color: var(--blue) }
.hljs-subst { color: var(--ink) }

@media (max-width: 900px) {
  .hunk, .line { font-size: 12px }
  .number { min-width: 4.5ch }
  .finding { margin-inline: 6px }
}
`;
