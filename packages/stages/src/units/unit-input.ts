import type { FileDiff, Finding, ReviewState } from "@revtrace/core";
import type { Unit } from "@revtrace/core/internal";
import { numberOn } from "@revtrace/core/internal";
import { Decision } from "@revtrace/etrace-cache";
import type { z } from "zod";
import { isMention } from "../change/moves/moves.ts";
import { renderRules } from "../context/team-rules.ts";
import type { Candidate } from "../findings/candidate.ts";
import { traceLineage } from "../findings/lineage.ts";
import { Claim } from "../findings/replies.ts";
import { writeBriefing } from "../lenses/messages.ts";
import type { TokenLimits } from "../runtime/budget/token-limits.ts";
import type { Rules } from "../shared/rules.ts";
import { sliceExcerpts } from "./excerpts.ts";
import { type FileMaterial, gatherMaterials } from "./material.ts";
import { selectPartSnippets, sliceFile } from "./split.ts";
import type { UnitState } from "./unit-state.ts";
import { dropRepeatedLines } from "./unrepeated.ts";

/** Has each field of the state that has no default. */
export type UnitInput = Partial<UnitState> & z.input<typeof UnitState>;

/** Prepares each unit only when its turn comes, so a large change is not held twice. */
export function createUnitPreparer(
  state: ReviewState,
  rules: Rules,
  limits: TokenLimits,
): (unit: Unit) => UnitInput {
  const materials = gatherMaterials(state, rules, limits);
  const { asideTokens } = limits;
  return (unit) => {
    const parts = unit.parts.flatMap((part) => {
      const material = materials.get(part.path);
      return material ? [{ ...material, part }] : [];
    });
    const shown = parts.map(({ shown, part }) => sliceFile(shown, part));
    const related = parts.flatMap(({ shown, part, snippets }) =>
      selectPartSnippets(shown, part, snippets),
    );
    const code = related.filter((snippet) => !isMention(snippet));
    const excerpts = sliceExcerpts(unit.excerpts ?? [], materials);
    const material = {
      ...state,
      files: shown,
      excerpts: excerpts.map((excerpt) => excerpt.shown),
      snippets: dropRepeatedLines(code, shown),
      mentions: related.filter(isMention),
      notes: [...new Set(parts.flatMap((part) => part.notes))],
      analyzerFindings: parts.flatMap((part) => part.analyzerFindings),
    };
    const hint = unit.hint === undefined ? null : Decision.parse(unit.hint);
    return {
      unit,
      files: {
        shown: [...shown, ...material.excerpts],
        whole: [...parts, ...excerpts].map(({ file }) => file),
        all: state.files,
        mentions: new Map(
          parts.map(({ file, snippets }) => [file.path, snippets.filter(isMention)]),
        ),
      },
      briefing: writeBriefing(material, asideTokens),
      shortBriefing: hint ? writeBriefing({ ...material, snippets: [] }, asideTokens) : "",
      rules: renderRules(parts.flatMap((part) => part.rules)),
      rulesByPath: new Map(parts.map(({ file, rules }) => [file.path, rules])),
      hint,
      dismissals: state.dismissals,
      earlier: shown.flatMap((file) => earlierIn(file, materials.get(file.path), state.files)),
    };
  };
}

function earlierIn(
  shown: FileDiff,
  material: FileMaterial | undefined,
  all: FileDiff[],
): Candidate[] {
  return (material?.earlier ?? [])
    .filter(({ finding }) => showsFinding(shown, finding))
    .map(({ id, finding }) => ({ ...toPlacedCandidate(finding, all), earlierId: id }));
}

export function showsFinding({ hunks }: FileDiff, { side, line }: Finding): boolean {
  return (
    hunks.length === 0 ||
    hunks.some(({ lines }) => lines.some((each) => numberOn(side, each) === line))
  );
}

export function toPlacedCandidate(finding: Finding, all: readonly FileDiff[]): Candidate {
  const lineage = traceLineage(finding, all);
  return { claim: Claim.parse(finding), source: finding.source, finding, lineage };
}
