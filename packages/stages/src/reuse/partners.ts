import { posix } from "node:path";
import { type FileDiff, listPlaces } from "@revtrace/core";
import type { UnitResult } from "@revtrace/core/internal";
import { findSymbols, namesIn } from "../context/symbols.ts";
import { traceLineage } from "../findings/lineage.ts";
import { memoized } from "../shared/memoized.ts";

/** A large file is in many units. */
const declaredIn = memoized((file: FileDiff) => findSymbols(file).touched);

/**
 * Finds partners: two files where a claim on one names the other or something that it declares, is
 * on its excerpt, or has a place in it. Rejected claims count too, since the other file may be the
 * reason for the rejection.
 */
export function findPartners(
  { findings, discarded }: UnitResult,
  { own, excerpted }: Record<"own" | "excerpted", readonly FileDiff[]>,
  allFiles: readonly FileDiff[],
): [string, string][] {
  const claims = [...findings.map((finding) => ({ ...finding, reason: "" })), ...discarded];
  if (claims.length === 0) return [];
  const others = [...own, ...excerpted].map((file) => ({
    path: file.path,
    declared: declaredIn(file),
  }));
  const named = claims.flatMap(({ path, title, explanation, evidence, reason }) => {
    const words = [title, explanation, evidence, reason].join("\n");
    const names = namesIn(words);
    const declaredHere = others.find((other) => other.path === path)?.declared;
    return others
      .filter(
        (other) =>
          words.includes(posix.basename(other.path)) ||
          names.some((name) => other.declared.has(name) && !declaredHere?.has(name)),
      )
      .map((other): [string, string] => [path, other.path]);
  });
  const moved = findings.flatMap((finding): [string, string][] => {
    const lineage = traceLineage(finding, allFiles);
    return lineage.kind === "moved" ? [[finding.path, lineage.from]] : [];
  });
  const onExcerpts = excerpted
    .filter((file) => claims.some(({ path }) => path === file.path))
    .flatMap((file) => own.map(({ path }): [string, string] => [file.path, path]));
  const byCause = Map.groupBy(findings, ({ cause, id }) => cause?.id ?? id);
  const sharingCause = [...byCause.values(), ...discarded.map(listPlaces)].flatMap((places) =>
    places.map(({ path }): [string, string] => [places[0]?.path ?? path, path]),
  );
  return [...named, ...moved, ...onExcerpts, ...sharingCause].filter(
    ([one, other]) => one !== other,
  );
}
