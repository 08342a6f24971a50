import type { FileCoverage, ReviewState, Unit } from "@revtrace/core";
import type { Run, StageBody } from "../run.ts";
import { packParts } from "../units/pack.ts";
import { splitFile } from "../units/split.ts";
import { isTrivial } from "../units/trivial.ts";

/** Packs the files that a model must read into units. */
export const recallStage: StageBody<ReviewState> = (state, { run }) => {
  const { reader } = run;
  if (reader.kind !== "model") return { units: [] };

  const toRead = new Set(state.coverage.filter(isForModel).map((file) => file.path));
  const files = state.files.filter((file) => toRead.has(file.path));
  const splits = new Map(files.map((file) => [file.path, splitFile(file, reader.room)]));
  const groups = [...splits.values()].map((split) => split.parts);
  const trivialPaths = new Set(files.filter(isTrivial).map((file) => file.path));
  const units = packParts(groups, reader.room.unitTokens).map((parts, index): Unit => {
    const trivial = parts.every((part) => trivialPaths.has(part.path));
    return { index, parts, lenses: lensesFor(trivial, run) };
  });
  const coverage = state.coverage.map((file): FileCoverage => {
    const line = splits.get(file.path)?.overlongLine;
    if (line === undefined) return file;
    const reason = `Line ${line} is too long for the model's context window.`;
    return { ...file, coverage: "failed", reason };
  });
  return { units, coverage };
};

function isForModel(file: FileCoverage): boolean {
  return file.coverage === "reviewed";
}

function lensesFor(trivial: boolean, { settings }: Run): string[] {
  return trivial || settings.effort === "low" ? ["combined"] : ["security", "logic"];
}
