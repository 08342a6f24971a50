import binaryExtensions from "binary-extensions";
import type { Exemption } from "../workspace.ts";
import { hasGeneratedMarker, MARKER_LINES } from "./generated-marker.ts";
import type { FileDiff } from "./model.ts";
import { type BaseFiles, createVendorCheck, findInstallFolder } from "./vendored.ts";

const BINARY_EXTENSIONS = new Set(binaryExtensions);

/** What `.gitattributes` says of a path. False overrules a package manager's folder or a marker. */
export type DeclaredExemptions = Partial<Record<Exemption, boolean>>;

export interface ExemptionSources {
  base: BaseFiles;
  /** Null for a file that the change deletes. */
  readHead(path: string): Promise<string | null>;
  declared: ReadonlyMap<string, DeclaredExemptions>;
}

/** Exemptions come from the base, so a change can't exempt itself. It can only end an exemption. */
export async function findExemptions(
  paths: readonly string[],
  { base, readHead, declared }: ExemptionSources,
): Promise<Map<string, Exemption>> {
  const isVendored = createVendorCheck(base);

  async function findExemption(path: string): Promise<Exemption | undefined> {
    const { generated, vendored } = declared.get(path) ?? {};
    if (generated) return "generated";
    if (vendored ?? (await isVendored(path))) return "vendored";
    if (generated === false || !hasGeneratedMarker((await base.read(path)) ?? "")) return undefined;
    const head = await readHead(path);
    return head === null || hasGeneratedMarker(head) ? "generated" : undefined;
  }

  const found = await Promise.all(paths.map(async (path) => [path, await findExemption(path)]));
  return new Map(found.filter((pair): pair is [string, Exemption] => pair[1] !== undefined));
}

/** The exemption that a diff's old side proves and its new side keeps. */
export function exemptionInDiff(file: FileDiff): Exemption | undefined {
  if (file.change !== "modified" && file.change !== "deleted") return undefined;
  const [first] = file.hunks;
  const lines = first?.lines ?? [];
  // A typed diff may show a new file as a modified one that had no lines.
  if (first?.oldStart === 1 && lines.every(({ oldLine }) => oldLine === null)) return undefined;
  if (findInstallFolder(file.path)) return "vendored";
  const isMarked = (side: "oldLine" | "newLine"): boolean => {
    const top = lines.filter((line) => (line[side] ?? Infinity) <= MARKER_LINES);
    return hasGeneratedMarker(top.map(({ text }) => text).join("\n"));
  };
  return isMarked("oldLine") && (file.change === "deleted" || isMarked("newLine"))
    ? "generated"
    : undefined;
}

/** Whether the name is that of an image, a font, an archive or another format that is never text. */
export function isKnownBinary(path: string): boolean {
  const dot = path.lastIndexOf(".");
  return dot >= 0 && BINARY_EXTENSIONS.has(path.slice(dot + 1).toLowerCase());
}
