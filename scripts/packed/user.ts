import { existsSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { execa } from "execa";
import { RELEASE_FILE, type Release } from "../release/release.ts";

export const CHECKOUT = join(import.meta.dirname, "../..");
export const REPOSITORY = "tools/revtrace";

/** What `build-release.ts` leaves for the tests. */
export interface Built {
  /** Removed when the tests end. */
  scratch: string;
  /** A repository with the checkout's files, versioned by Changesets and built. */
  source: string;
  /** Its bare `origin`. */
  remote: string;
  /** What `release:prepare` wrote. */
  folder: string;
}

/** This machine's PATH without the checkout's tools, behind the Node that runs the tests. */
export const USER_PATH = [
  dirname(process.execPath),
  ...(process.env.PATH ?? "").split(delimiter).filter((entry) => !entry.includes("node_modules")),
].join(delimiter);

/** Runs a program as in a user's shell: with no key, and nothing that started the tests. */
export const asUser = execa({
  extendEnv: false,
  stdin: "ignore",
  env: {
    ...Object.fromEntries(
      Object.entries(process.env).filter(([name]) =>
        /^(HOME|TMPDIR|NODE_EXTRA_CA_CERTS|SSL_CERT_FILE|\w+_proxy|npm_config_(registry|cache))$/i.test(
          name,
        ),
      ),
    ),
    PATH: USER_PATH,
    ...{ npm_config_audit: "false", npm_config_fund: "false", npm_config_update_notifier: "false" },
    npm_config_prefer_offline: "true",
  },
});

export function readJson(...path: string[]) {
  return JSON.parse(readFileSync(join(...path), "utf8"));
}

export function releaseOf({ folder }: Built): Release {
  return readJson(folder, RELEASE_FILE);
}

export function tarballOf(built: Built, name: string): string {
  const path = join(
    built.folder,
    releaseOf(built).packages.find((it) => it.name === name)?.tarball ?? "?",
  );
  if (!existsSync(path)) throw new Error(`The release has no package ${name}.`);
  return path;
}

export async function manifestOf(tarball: string) {
  return JSON.parse((await asUser("tar", ["-xzOf", tarball, "package/package.json"])).stdout);
}

/** An empty project, outside the checkout. */
export function newProject({ scratch }: Built): string {
  const project = mkdtempSync(join(scratch, "project-"));
  writeFileSync(join(project, "package.json"), '{ "private": true, "type": "module" }\n');
  return project;
}

/** The packages that the code's import statements name. */
export function listImports(code: string): string[] {
  const statement = /^(?:import|export) [^;="']*["'](?!node:|\.)((?:@[^/"']+\/)?[^/"']+)/gm;
  return [...code.matchAll(statement)].map(([, name = ""]) => name);
}

/** Rejects unless the files compile in a strict project. */
export async function typeCheck(project: string, ...files: string[]): Promise<void> {
  const tsc = join(CHECKOUT, "node_modules/typescript/bin/tsc");
  const flags = "--noEmit --strict --skipLibCheck --types node --module nodenext --target esnext";
  await asUser("node", [tsc, ...files, ...flags.split(" ")], { cwd: project });
}
