import type { ReviewState, ToolUse } from "@revtrace/core";
import { cacheCalls } from "@revtrace/core/internal";
import pMap from "p-map";
import { indexPatchDigests } from "../change/patch-digests.ts";
import { hashLookupResult, LOOKUPS, type LookupSources } from "../context/lookups.ts";
import type { SharedTerms } from "../context/shared-terms.ts";
import { givesPrecedent, hashPrecedent } from "../findings/dismissals/precedents.ts";
import { findSuccessor } from "../findings/lifetime.ts";
import type { FileMaterial } from "../units/material.ts";
import type { Cache } from "./cache.ts";
import {
  createInputHasher,
  type FileRecord,
  fromMovable,
  type Inputs,
  readFileRecords,
} from "./file-record.ts";
import { findNeighbours, findUnsettledFiles } from "./neighbours.ts";

export interface Reusable {
  reused: ReviewState["reused"];
  /** For each other file, why not. */
  refusals: Map<string, string>;
  /** Empty when nothing is reused. */
  neighbours: SharedTerms;
}

export const NEVER_REVIEWED = "No review of this patch is remembered.";

const WHAT_CHANGED: Record<keyof Inputs, string> = {
  ties: "A changed file that is tied to it has changed again.",
  context: "The code around it has changed.",
  rules: "The team's rules for it have changed.",
  analysis: "What the analyzers or checks say has changed.",
  description: "The title or description has changed.",
};

/** The files whose patch is the same as in a past review, and so is all that the review rested on. */
export async function findReusable(
  state: ReviewState,
  materials: ReadonlyMap<string, FileMaterial>,
  cache: Cache | undefined,
  sources: LookupSources | undefined,
): Promise<Reusable> {
  if (!cache) return { reused: [], refusals: new Map(), neighbours: new Map() };
  const getPatchDigest = indexPatchDigests(state);
  const hashInputs = createInputHasher(state);
  const inputsNow = (material: FileMaterial, { inputs: { description } }: FileRecord): Inputs => ({
    ...hashInputs(material),
    ...(state.partWordings?.includes(description) && { description }),
  });
  const remembered = await readFileRecords([...materials.keys()], getPatchDigest, cache);
  const lookUpAgain = cacheCalls(async (name: string, args: ToolUse["args"]) => {
    const found = sources && (await LOOKUPS.get(name)?.find(args, sources));
    return found && hashLookupResult(found);
  });
  const precedents = new Set(state.dismissals.filter(givesPrecedent).map(hashPrecedent));

  const records = new Map<string, FileRecord>();
  const refusals = new Map<string, string>();
  const check = async ([path, material]: [string, FileMaterial]): Promise<void> => {
    const record = remembered.get(path);
    const refusal = record
      ? (explainRefusal(record, inputsNow(material, record), getPatchDigest, cache) ??
        unansweredFinding(record, material) ??
        lostPrecedent(record, precedents) ??
        (await staleToolUse(record, lookUpAgain)))
      : NEVER_REVIEWED;
    if (refusal) refusals.set(path, refusal);
    else if (record) records.set(path, record);
  };
  await pMap(materials, check, { concurrency: 8 });

  const neighbours: SharedTerms =
    records.size > 0 ? findNeighbours(materials, remembered) : new Map();
  const unsettled = findUnsettledFiles(records, neighbours, getPatchDigest);
  for (const [path, refusal] of [...unsettled, ...findForgottenPartners(records)]) {
    records.delete(path);
    refusals.set(path, refusal);
  }
  reopenPartners(records, refusals);

  const reused = [...materials].flatMap(([path, { file }]) => {
    const record = records.get(path);
    if (!record) return [];
    const findings = record.findings.map((finding) => fromMovable(finding, file));
    const { summaries, precedents, spent: saved } = record;
    return { path, summaries, findings, precedents, saved };
  });
  return { reused, refusals, neighbours: reused.length > 0 ? neighbours : new Map() };
}

function explainRefusal(
  record: FileRecord,
  inputs: Inputs,
  getPatchDigest: (path: string) => string,
  cache: Cache,
): string | undefined {
  const changed = (Object.keys(WHAT_CHANGED) as (keyof Inputs)[]).find(
    (input) => record.inputs[input] !== inputs[input],
  );
  if (changed) return WHAT_CHANGED[changed];
  const partner = record.partners.find(({ path, patch }) => getPatchDigest(path) !== patch);
  if (partner) return `It shares a finding with ${partner.path}, which has changed.`;
  const tookShortcut = record.tier === "skeleton" || record.tier === "adapt";
  if (tookShortcut && record.tier !== cache.mode)
    return `It was reviewed only in ${record.tier} mode.`;
  return undefined;
}

function unansweredFinding(record: FileRecord, material: FileMaterial): string | undefined {
  const findings = record.findings.map((finding) => fromMovable(finding, material.file));
  const answered = material.earlier.every(({ finding }) => findSuccessor(finding, findings));
  return answered ? undefined : "It has an open finding that its remembered review lacks.";
}

/**
 * Only a removed or edited dismissal forces a new review. A new one can't, as the verifier was
 * stricter without it.
 */
function lostPrecedent({ precedents = [] }: FileRecord, now: Set<string>): string | undefined {
  if (precedents.every((key) => now.has(key))) return undefined;
  return "Its verifier was shown a dismissal that has since been edited or undone.";
}

/** Runs a past review's lookups again. One that found nothing must still find nothing. */
async function staleToolUse(
  { toolUses }: FileRecord,
  lookUpAgain: (name: string, args: ToolUse["args"]) => Promise<string | undefined>,
): Promise<string | undefined> {
  for (const { name, args, digest } of toolUses) {
    const now = await lookUpAgain(name, args).catch(() => undefined);
    if (now !== digest) return `Its review used ${name}, which now finds something else.`;
  }
  return undefined;
}

/**
 * A finding that spans files is stored with one of them, so it is lost if another push replaced
 * that file's record.
 */
function* findForgottenPartners(records: Map<string, FileRecord>): Generator<[string, string]> {
  for (const [path, { partners }] of records) {
    const other = partners.find((partner) =>
      records.get(partner.path)?.partners.every((each) => each.path !== path),
    )?.path;
    if (other) yield [path, `It shares a finding with ${other}, whose remembered review lacks it.`];
  }
}

/**
 * When a file is reviewed again, so are its partners, since a bug that spans files needs all of
 * them in view.
 */
function reopenPartners(records: Map<string, FileRecord>, refusals: Map<string, string>): void {
  const dependents = Map.groupBy(
    [...records].flatMap(([path, { partners }]) =>
      partners.map((partner) => ({ path, on: partner.path })),
    ),
    ({ on }) => on,
  );
  // The loop also visits what it adds.
  for (const [reopened] of refusals) {
    for (const { path } of dependents.get(reopened) ?? []) {
      if (records.delete(path))
        refusals.set(path, `It shares a finding with ${reopened}, which is reviewed again.`);
    }
  }
}
