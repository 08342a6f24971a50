import { cpSync, existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { TestProject } from "vitest/node";
import { asUser, type Built, CHECKOUT, REPOSITORY } from "./user.ts";

declare module "vitest" {
  interface ProvidedContext {
    built: Built;
  }
}

/** Goes through a maintainer's steps on a copy of the checkout, uncommitted work included. */
export default async function buildRelease(project: TestProject): Promise<() => void> {
  const scratch = mkdtempSync(join(tmpdir(), "revtrace-packed-"));
  const remove = (): void => rmSync(scratch, { recursive: true, force: true });
  const built = {
    scratch,
    source: join(scratch, "source"),
    remote: join(scratch, "remote.git"),
    folder: join(scratch, "release"),
  };
  try {
    await build(built);
  } catch (error) {
    remove();
    throw error;
  }
  project.provide("built", built);
  return remove;
}

async function build({ source, remote, folder }: Built): Promise<void> {
  const listing = ["ls-files", "-z", "--cached", "--others", "--exclude-standard"];
  const files = (await asUser("git", listing, { cwd: CHECKOUT })).stdout.split("\0");
  for (const file of files.filter((it) => it && existsSync(join(CHECKOUT, it)))) {
    cpSync(join(CHECKOUT, file), join(source, file));
  }
  writeFileSync(
    join(source, ".changeset/trial.md"),
    '---\n"@revtrace/core": patch\n---\n\nA trial.\n',
  );

  const run = asUser({ cwd: source, env: { GITHUB_REPOSITORY: REPOSITORY } });
  const commit = async (message: string): Promise<void> => {
    await run`git add --all`;
    await run`git -c user.name=Revtrace -c user.email=revtrace@example.com commit --no-gpg-sign --no-verify -m ${message}`;
  };
  await run`git init --initial-branch=main`;
  await commit("Add the checkout's files");
  await run`npm run pnpm -- install --frozen-lockfile`;
  await run`npm run pnpm -- changeset version`;
  await commit("Version the packages");
  await run`git clone --bare . ${remote}`;
  await run`git remote add origin ${remote}`;
  await run`npm run pnpm -- run release:prepare ${folder}`;
}
