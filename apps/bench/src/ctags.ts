import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, extname, join } from "node:path";
import type { Workspace } from "@revtrace/core";
import { z } from "zod";

/** Languages that share names, by the extensions of their files. */
const FAMILIES = [
  [".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs"],
  [".py"],
  [".go"],
  [".rs"],
  [".java"],
];
/** Tags that name a package, an import or an embedded type, and so define nothing. */
const NOT_DEFINITIONS =
  /^(?:package|packageName|namespace|module|unknown|anonMember|implementation)$/;
const FUNCTIONS = /^(?:func|function|method|generator)$/;
const VALUES = /^(?:var|variable|const|constant)$/;

const Tag = z.object({
  name: z.string(),
  path: z.string(),
  line: z.int(),
  kind: z.string(),
  scopeKind: z.string().default(""),
});
export type Tag = z.infer<typeof Tag>;

export function findFamily(path: string): string | undefined {
  return FAMILIES.find((extensions) => extensions.includes(extname(path)))?.[0];
}

/** What Universal Ctags says that the revision under review defines, apart from local variables. */
export async function tagsIn(workspace: Workspace): Promise<Tag[]> {
  const folder = mkdtempSync(join(tmpdir(), "revtrace-ctags-"));
  try {
    for (const path of (await workspace.listFiles()).filter(findFamily)) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), (await workspace.readFile(path, "head")) ?? "");
    }
    const args = [
      "--options=NONE",
      "--languages=TypeScript,JavaScript,Python,Go,Rust,Java",
      "--langmap=TypeScript:+.tsx.mts.cts,JavaScript:+.cjs",
      "--output-format=json",
      "--fields=NFnKs",
      "--sort=no",
      "--recurse",
      folder,
    ];
    return execFileSync("ctags", args, { maxBuffer: 2 ** 30, stdio: "pipe" })
      .toString()
      .split("\n")
      .filter(Boolean)
      .map((line) => Tag.parse(JSON.parse(line)))
      .filter(({ kind }) => !NOT_DEFINITIONS.test(kind))
      .filter(({ kind, scopeKind }) => !(VALUES.test(kind) && FUNCTIONS.test(scopeKind)))
      .map((tag) => ({ ...tag, path: tag.path.slice(folder.length + 1) }));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
