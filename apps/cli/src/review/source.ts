import { InputError } from "@revtrace/core";
import type { ChangeSource } from "@revtrace/engine";
import type { Cli } from "../io.ts";

const FULL_ID = /^(?:[\da-f]{40}|[\da-f]{64})$/;

export interface ChangeFlags {
  base?: string;
  head?: string;
  staged?: boolean;
  diff?: string;
  pr?: string;
  post?: boolean;
}

/** With `--post` and no `--pr`, only a pipeline can say where to post, whichever clone is named. */
export function namesItsChange(flags: ChangeFlags & { repo?: string }): boolean {
  const { base, head, staged, diff, pr, repo, post } = flags;
  return [base, head, staged, diff, pr, post ? undefined : repo].some((one) => one !== undefined);
}

export function chooseSource(cli: Cli, flags: ChangeFlags): ChangeSource {
  const { diff, pr, post, head } = flags;
  if (pr !== undefined) {
    if (head === undefined || FULL_ID.test(head))
      return { kind: "pullRequest", pullRequest: pr, headSha: head, post };
    throw new InputError("Beside --pr, --head takes the full id of the commit that you expect.");
  }
  if (post) throw new InputError("--post needs a pull request. Name it with --pr URL.");
  if (diff === undefined) return { ...flags, kind: "repository" };
  if (diff !== "-") return { kind: "diff", diff };
  const stdin = cli.openStdin();
  if (!stdin.isTTY) return { kind: "diff", diff: stdin };
  throw new InputError(
    "--diff - reads a pipe, and there is none. Try: git diff | revtrace --diff -",
  );
}
