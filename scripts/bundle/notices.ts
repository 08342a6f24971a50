import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import type { Plugin } from "rolldown";

const PACKAGE_ROOT = /^.*[\\/]node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/;
const NOTICE_NAME = /^(licen[cs]e|copying|notice|third.?party.?notices?)([.-](?!\w*[jt]s\b).*)?$/i;
const RULE = `\n\n${"=".repeat(80)}\n\n`;

/**
 * Writes dist/THIRD-PARTY-NOTICES.txt for each package that the bundle holds a part of. `copied`
 * are the files that ship beside the bundle, which the bundler never sees.
 */
export function notices(copied: readonly string[]): Plugin {
  return {
    name: "notices",
    generateBundle(_, outputs) {
      const bundled = Object.values(outputs).flatMap((output) =>
        output.type === "chunk" ? output.moduleIds : [],
      );
      const source = noticesOf([...bundled, ...copied]);
      this.emitFile({ type: "asset", fileName: "THIRD-PARTY-NOTICES.txt", source });
    },
  };
}

function noticesOf(files: readonly string[]): string {
  const byPackage = Map.groupBy(files, (file) => PACKAGE_ROOT.exec(file)?.[0]);
  const entries = [...byPackage].flatMap(([root, own]) => (root ? [entryOf(root, own)] : []));
  const grammars = readFileSync(new URL("grammar-licences.txt", import.meta.url), "utf8");
  const opening = "This bundle of Revtrace holds parts of the following works.";
  return [opening, ...[...new Set(entries)].sort(), grammars].join(RULE);
}

function entryOf(root: string, files: readonly string[]): string {
  const { name, version, license, author } = JSON.parse(
    readFileSync(join(root, "package.json"), "utf8"),
  );
  // Code that a package has itself taken from elsewhere has its notice in its own folder.
  const folders = new Set([root, ...files.flatMap((file) => foldersBetween(root, file))]);
  const texts = [...folders].flatMap(noticesIn);
  if (texts.length === 0 && !license) {
    throw new Error(`${name} states no licence, so it can't be bundled.`);
  }
  const byline = `It ships no licence text. Its author: ${author?.name ?? author ?? "not stated"}.`;
  const heading = `${name} ${version}${license ? ` (${license})` : ""}`;
  return [heading, ...(texts.length > 0 ? new Set(texts) : [byline])].join("\n\n");
}

function foldersBetween(root: string, file: string): string[] {
  const folder = dirname(file);
  return folder.startsWith(root + sep) ? [...foldersBetween(root, folder), folder] : [];
}

function noticesIn(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && NOTICE_NAME.test(entry.name))
    .map(({ name }) => readFileSync(join(folder, name), "utf8").trim());
}
