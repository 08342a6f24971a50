import { parseJson } from "@revtrace/core/internal";
import { z } from "zod";

const Versions = z.record(z.string(), z.unknown()).optional();
const Manifest = z.object({
  name: z.string().optional(),
  scripts: z.object({ test: z.string().optional() }).optional(),
  dependencies: Versions,
  devDependencies: Versions,
});
export type Manifest = z.infer<typeof Manifest>;

/** Reads a package.json. Undefined when there is none, and null when it is broken. */
export function parseManifest(text: string | null): Manifest | null | undefined {
  if (text === null) return undefined;
  return Manifest.safeParse(parseJson(text.replace(/^\uFEFF/, ""))).data ?? null;
}

/** Each package that it needs, with its version. */
export function listDependencies(manifest: Manifest | null | undefined): Record<string, unknown> {
  return { ...manifest?.dependencies, ...manifest?.devDependencies };
}
