import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, resolve, sep } from "node:path";
import type { Options } from "tsup";

type Plugin = NonNullable<Options["esbuildPlugins"]>[number];

const PACKAGE_ROOT = /^.*[\\/]node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/;
const NOTICE_NAME = /^(licen[cs]e|copying|notice|third.?party.?notices?)([.-](?!\w*[jt]s\b).*)?$/i;
const RULE = `\n\n${"=".repeat(80)}\n\n`;

/**
 * Writes dist/THIRD-PARTY-NOTICES.txt for each package that the bundle holds a part of. `copied`
 * are the files that ship beside the bundle, which esbuild never sees.
 */
export function notices(copied: readonly string[]): Plugin {
  return {
    name: "notices",
    setup(build) {
      build.initialOptions.metafile = true;
      build.onEnd(({ metafile, outputFiles }) => {
        if (!metafile) return;
        const bundled = Object.values(metafile.outputs).flatMap(({ inputs }) =>
          Object.keys(inputs).map((path) => resolve(path)),
        );
        const text = noticesOf([...bundled, ...copied]);
        const path = resolve("dist", "THIRD-PARTY-NOTICES.txt");
        outputFiles?.push({ path, text, contents: Buffer.from(text), hash: "" });
      });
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
