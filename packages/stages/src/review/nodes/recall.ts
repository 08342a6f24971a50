import { type FileCoverage, type FileRecall, type SettingNames, wordProblem } from "@revtrace/core";
import { formatList, phrase, setting, type Unit } from "@revtrace/core/internal";
import type { Decision } from "@revtrace/etrace-cache";
import pMap from "p-map";
import { EXEMPTION_ADVICE } from "../../change/classify.ts";
import { findSampledPaths } from "../../change/views.ts";
import { toLookupSources } from "../../context/lookups.ts";
import { listLenses, SECURITY_LENS } from "../../lenses/lenses.ts";
import { findHint } from "../../reuse/hints.ts";
import { findReusable } from "../../reuse/reuse.ts";
import { chooseExcerpts, computeExcerptTokens } from "../../units/excerpts.ts";
import { type FileMaterial, gatherMaterials } from "../../units/material.ts";
import { scheduleUnits } from "../../units/schedule.ts";
import { type SplitFile, splitFile } from "../../units/split.ts";
import type { StageBody } from "../run.ts";
import { assumeContextTokens, type PlanState } from "./unparsed.ts";

/**
 * Reuses cached reviews of unchanged files, packs the other files into units, and finds each unit's
 * hint.
 */
export const recallStage: StageBody<PlanState> = async (state, { services, run }) => {
  const { rules, settings } = services;
  const { models, cache } = run;
  if (!models) return { units: [] };
  const { limits } = models;
  const materials = gatherMaterials(state, rules, limits);
  const sources = toLookupSources(services, run.masker);
  const { reused, refusals, neighbours } = await findReusable(state, materials, cache, sources);
  const excerptTokens = neighbours.size > 0 ? computeExcerptTokens(limits) : 0;
  const unitTokens = Math.min(limits.unitTokens, limits.maxDiffTokens - excerptTokens);

  const reusedPaths = new Set(reused.map(({ path }) => path));
  const left = [...materials].filter(([path]) => !reusedPaths.has(path));
  const sampled = findSampledPaths(state.views);
  const splits = new Map(
    left.map(([path, { shown: file, snippets }]) => {
      const reserved = assumeContextTokens(file, state, { services, run });
      const split = splitFile(file, { ...limits, unitTokens }, snippets, reserved);
      return [path, { file, isSample: sampled.has(path), ...split }];
    }),
  );
  const allLenses = listLenses(rules);
  // A stand-in is there to give every stage work.
  const isSecurityAlwaysOn = models.drivers.some(
    ([stage, { standIn }]) => stage === SECURITY_LENS || standIn,
  );
  const packed = scheduleUnits(splits, state.ties, unitTokens, models).map((unit, index): Unit => {
    const files = unit.parts.flatMap(({ path }) => materials.get(path)?.shown ?? []);
    const excerpts = chooseExcerpts(unit.parts, neighbours, materials, limits);
    const wantsSecurity = isSecurityAlwaysOn || files.some(({ path }) => rules.isSensitive(path));
    const lenses = allLenses
      .filter((lens) => lens.appliesTo({ files, effort: settings.effort, wantsSecurity }))
      .map(({ stage }) => stage);
    return { index, ...unit, ...(excerpts.length > 0 && { excerpts }), lenses };
  });

  const { unparsed = new Set() } = state;
  const hintFor = async (unit: Unit): Promise<Decision | []> =>
    cache ? findHint(unit, state, materials, refusals, { cache, rules, unparsed }) : [];
  const hints = (await pMap(packed, hintFor, { concurrency: 8 })).flat();
  const hinted = hints.flatMap(({ tier, similarity, why }, at) =>
    (packed[at]?.parts ?? []).map(({ path }): [string, FileRecall] => [
      path,
      { path, tier, similarity, why: `${refusals.get(path)} ${why}` },
    ]),
  );
  return {
    reused,
    units: packed.map((unit, at) =>
      hints[at] && hints[at].tier !== "miss" ? { ...unit, hint: hints[at] } : unit,
    ),
    recalls: [...reused.map(toReusedRecall), ...new Map(hinted).values()],
    coverage: state.coverage.map((file) =>
      updateCoverage(file, reusedPaths, splits, run.settingNames),
    ),
    warnings: cutRuleWarnings(materials, limits.ruleTokens),
  };
};

function toReusedRecall({ path }: { path: string }): FileRecall {
  const why = "Its patch, and all that its review rested on, are the same.";
  return { path, tier: "reused", similarity: null, why };
}

function updateCoverage(
  file: FileCoverage,
  reused: Set<string>,
  splits: Map<string, SplitFile>,
  names: SettingNames | undefined,
): FileCoverage {
  if (reused.has(file.path))
    return { ...file, coverage: "reused", reason: "Reviewed before, and unchanged since" };
  const line = splits.get(file.path)?.overlongLine;
  if (line === undefined) return file;
  const reason = phrase`Line ${line} is too long for the model's context window. Use a model with a larger one, and pass it as ${setting.contextWindow}. ${EXEMPTION_ADVICE}`;
  return { ...file, coverage: "failed", reason: wordProblem(reason, names) };
}

function cutRuleWarnings(materials: Map<string, FileMaterial>, ruleTokens: number): string[] {
  const rules = [...materials.values()].flatMap((material) => material.rules);
  const cut = [...new Set(rules.filter((rule) => rule.cut).map((rule) => rule.source))];
  if (cut.length === 0) return [];
  return [
    `To keep the rules within ${ruleTokens} tokens, some text was left out, from ${formatList(cut)}. Put those that matter for reviews in REVIEW.md, which is read first.`,
  ];
}
