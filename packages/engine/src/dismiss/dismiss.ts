import { join } from "node:path";
import { DISMISSALS_FILE, Dismissal, type Finding, InputError, messageOf } from "@revtrace/core";
import { plainText } from "@revtrace/report";
import { maskSecrets } from "@revtrace/secrets";
import writeFileAtomic from "write-file-atomic";
import { openRuns } from "../stores/history.ts";
import { repositoryOf, type StateOptions } from "../context.ts";
import { findFinding, idStartingWith } from "./find.ts";
import { DismissalsText, MAX_FILE_CHARS } from "./format.ts";
import { readLocalFile } from "./local-file.ts";
import { lockDismissals } from "./lock.ts";

const LONGEST_REASON = 1000;

interface DismissOptions extends StateOptions {
  reason?: string;
  run?: string;
  undo?: boolean;
}

/** Writes the file once, so a bad id among several changes nothing. */
export async function dismiss(ids: string[], options: DismissOptions): Promise<void> {
  const reason = options.undo ? undefined : checkedReason(options.reason);
  const repository = await repositoryOf(options);
  if (!repository?.hasWorkingTree) {
    throw new InputError(
      `${DISMISSALS_FILE} belongs in a repository's working tree. Run this inside one, or pass --repo DIR.`,
    );
  }
  await using runs = await openRuns(options, repository);
  const findings: Finding[] = [];
  for (const id of reason === undefined ? [] : ids)
    findings.push(await findFinding(id, runs, options.run));

  using _turn = await lockDismissals(repository.commonDir);
  const file = new DismissalsText((await readLocalFile(repository.root)) ?? "", DISMISSALS_FILE);
  const done =
    reason === undefined
      ? undo(file, ids)
      : findings.map((finding) => record(file, finding, reason));
  await save(file, join(repository.root, DISMISSALS_FILE));
  await writeOutput(done.map(plainText).join("\n"));
  say(
    `It counts on this machine now. Commit ${DISMISSALS_FILE}: CI counts it once it is in a change's base.`,
  );
}

function checkedReason(given = ""): string {
  const reason = given.trim().replace(/\r\n?/g, "\n");
  if (reason === "") throw new InputError('Say why it needs no fix: --reason "…".');
  if (reason.length > LONGEST_REASON) {
    throw new InputError(`The reason is over ${LONGEST_REASON} characters. Shorten it.`);
  }
  const masked = maskSecrets(reason);
  if (masked !== reason) warn("The reason holds a credential, which was masked.");
  return masked;
}

function record(file: DismissalsText, finding: Finding, reason: string): string {
  const { path, side, evidence, site, severity } = finding;
  if (evidence.trim() === "" && site === undefined) {
    throw new InputError(
      `Finding ${finding.id} points at nothing in the change, so a dismissal could not follow it.`,
    );
  }
  const known = file.dismissals.find(
    (one) =>
      one.id.replace(/-\d+$/, "") === finding.id &&
      one.title === maskSecrets(finding.title) &&
      one.side === side &&
      one.evidence === evidence &&
      one.site === site,
  );
  if (known) {
    file.update(known, { reason, severity });
    return `Updated ${describe(known)}`;
  }
  // A twin may have had this id in another diff.
  let id = finding.id;
  for (let copy = 2; file.dismissals.some((one) => one.id === id); copy++)
    id = `${finding.id}-${copy}`;
  const masked = { title: maskSecrets(finding.title), evidence: maskSecrets(evidence, { path }) };
  const dismissal = Dismissal.parse({ ...finding, ...masked, id, reason });
  file.add(dismissal);
  return `Dismissed ${describe(dismissal)}`;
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
  // A merge may have left an entry twice.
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
  await writeFileAtomic(path, text).catch((error: unknown) => {
    throw new InputError(
      `Can't write ${path} (${messageOf(error)}). Check its folder's permissions.`,
    );
  });
}
