import { join } from "node:path";
import { Dismissal, type Finding, InputError, listPlaces, type Place } from "@revtrace/core";
import {
  DISMISSALS_FILE,
  errorMessage,
  findFreeId,
  phrase,
  setting,
} from "@revtrace/core/internal";
import { maskSecrets } from "@revtrace/secrets";
import type { Repository } from "@revtrace/workspace";
import { replaceFile } from "@revtrace/workspace/internal";
import { locateRepository, type Setup } from "../setup.ts";
import { openRuns } from "../stores/history.ts";
import { findFinding, idStartingWith } from "./find.ts";
import { DismissalsText, MAX_FILE_CHARS } from "./format.ts";
import { readLocalFile } from "./local-file.ts";
import { lockDismissals } from "./lock.ts";

const LONGEST_REASON = 1000;

export interface DismissOptions {
  reason: string | undefined;
  /** The run that reported the findings. By default, the latest that did. */
  run?: string | undefined;
}

export async function dismiss(
  setup: Setup,
  ids: string[],
  options: DismissOptions,
): Promise<string[]> {
  const reason = checkReason(setup, options.reason);
  const repository = await findWorkingTree(setup);
  await using runs = await openRuns(setup, repository);
  const findings: Finding[] = [];
  for (const id of ids) findings.push((await findFinding(id, runs, options.run)).finding);
  return await editFile(repository, (file) =>
    findings.flatMap((each) => record(file, each, reason)),
  );
}

export async function undismiss(setup: Setup, ids: string[]): Promise<string[]> {
  return editFile(await findWorkingTree(setup), (file) => undo(file, ids));
}

async function findWorkingTree(setup: Setup): Promise<Repository> {
  const repository = await locateRepository(setup);
  if (repository?.hasWorkingTree) return repository;
  throw new InputError(`${DISMISSALS_FILE} belongs in a repository's working tree.`, {
    remedy: phrase`Run this inside one, or pass ${setting.repo} DIR.`,
  });
}

/** Writes the file once, so a bad id among several changes nothing. */
async function editFile(
  { root, commonDir }: Repository,
  edit: (file: DismissalsText) => string[],
): Promise<string[]> {
  using _lock = await lockDismissals(commonDir);
  const file = new DismissalsText((await readLocalFile(root)) ?? "", DISMISSALS_FILE);
  const done = edit(file);
  await save(file, join(root, DISMISSALS_FILE));
  return done;
}

function checkReason({ warn }: Setup, given = ""): string {
  const reason = given.trim().replace(/\r\n?/g, "\n");
  if (reason === "") throw new InputError(phrase`Say why it needs no fix: ${setting.reason} "…".`);
  if (reason.length > LONGEST_REASON) {
    throw new InputError(`The reason is over ${LONGEST_REASON} characters. Shorten it.`);
  }
  const masked = maskSecrets(reason);
  if (masked !== reason) warn("The reason holds a credential, which was masked.");
  return masked;
}

/** Each place gets an entry, since each follows its own code. They share an id, which undoes all. */
function record(file: DismissalsText, finding: Finding, reason: string): string[] {
  const places = listPlaces(finding);
  if (places.some(({ evidence, site }) => evidence.trim() === "" && site === undefined)) {
    throw new InputError(
      `Finding ${finding.id} points at nothing in the change, so a dismissal could not follow it.`,
    );
  }
  const before = file.dismissals.filter(({ id }) => id.replace(/-\d+$/, "") === finding.id);
  const findEntry = ({ title, path, side, evidence, site }: Place): Dismissal | undefined =>
    before.find(
      (one) =>
        one.title === maskSecrets(title) &&
        one.path === path &&
        one.side === side &&
        one.evidence === evidence &&
        one.site === site,
    );
  // A finding on identical code may have had this id in another diff.
  const id =
    findEntry(finding)?.id ?? findFreeId(finding.id, new Set(file.dismissals.map((one) => one.id)));
  return places.map((place) => {
    const { title, path, evidence, severity } = place;
    const known = findEntry(place);
    if (known) {
      file.update(known, { reason, severity });
      return `Updated ${describe(known)}`;
    }
    const masked = { title: maskSecrets(title), evidence: maskSecrets(evidence, { path }) };
    const dismissal = Dismissal.parse({ ...place, ...masked, id, reason });
    file.add(dismissal);
    return `Dismissed ${describe(dismissal)}`;
  });
}

function undo(file: DismissalsText, starts: string[]): string[] {
  const known = file.dismissals.map(({ id }) => id);
  const ids = starts.map((start) => {
    const id = idStartingWith(start, known);
    if (id !== undefined) return id;
    throw new InputError(
      `${DISMISSALS_FILE} has no dismissal "${start}". A report lists their ids under Dismissed. A thumbs-down is undone by removing it.`,
    );
  });
  // A finding may have several places, and a merge may have left an entry twice.
  const undone = file.dismissals.filter(({ id }) => ids.includes(id));
  for (const dismissal of undone) file.remove(dismissal);
  return undone.map((dismissal) => `Undid ${describe(dismissal)}`);
}

function describe({ id, path, line, title }: Dismissal): string {
  return `${id}, at ${path}:${line}: ${title}`.replace(/\s+/g, " ");
}

async function save(file: DismissalsText, path: string): Promise<void> {
  const text = file.toString();
  if (text.length > MAX_FILE_CHARS) {
    throw new InputError(
      `${DISMISSALS_FILE} would be over ${MAX_FILE_CHARS} characters. Delete old entries.`,
    );
  }
  await replaceFile(path, text).catch((error: unknown) => {
    throw new InputError(
      `Can't write ${path} (${errorMessage(error)}). Check its folder's permissions.`,
    );
  });
}
