import type { ContextSnippet, FileDiff, Finding, ReviewState } from "@revtrace/core";
import { isManifest, isManifestForLockfile } from "../change/manifests.ts";
import { applyViews } from "../change/views.ts";
import { type RuleText, rulesForFile } from "../context/team-rules.ts";
import { findEarlierToVerify } from "../findings/lifetime.ts";
import type { TokenLimits } from "../runtime/budget/token-limits.ts";
import type { Rules } from "../shared/rules.ts";

/** All that the reviewers are told about one file. Prompts and cache keys are both made from it. */
export interface FileMaterial {
  file: FileDiff;
  /** The same object, unless the model sees a notebook's source or a sample in its place. */
  shown: FileDiff;
  snippets: ContextSnippet[];
  notes: ReviewState["notes"];
  analyzerFindings: Finding[];
  rules: RuleText[];
  /** An earlier review's findings on it that wait for the verifier's word. */
  earlier: { id: string; finding: Finding }[];
}

/** By path, for the files that a model must read or has read. */
export function gatherMaterials(
  state: ReviewState,
  rules: Rules,
  { ruleTokens }: TokenLimits,
): Map<string, FileMaterial> {
  const snippets = new Map(state.fileContexts.map((context) => [context.path, context.snippets]));
  const findings = Map.groupBy(state.analyzerFindings, (finding) => finding.path);
  const notes = Map.groupBy(state.notes, (note) => note.path);
  const notesOn = (path: string): ReviewState["notes"] =>
    isManifest(path)
      ? state.notes.filter((note) => note.path === path || isManifestForLockfile(path, note.path))
      : (notes.get(path) ?? []);
  const earlier = Map.groupBy(findEarlierToVerify(state), ({ finding }) => finding.path);
  const toShown = applyViews(state.views);
  const rulesFor = rulesForFile({ rules, guidelines: state.guidelines }, ruleTokens);
  const materials = new Map<string, FileMaterial>();
  for (const file of state.files.filter(({ path }) => snippets.has(path))) {
    const { path } = file;
    materials.set(path, {
      file,
      shown: toShown(file),
      snippets: snippets.get(path) ?? [],
      notes: notesOn(path),
      analyzerFindings: findings.get(path) ?? [],
      rules: rulesFor(path),
      earlier: earlier.get(path) ?? [],
    });
  }
  return materials;
}
