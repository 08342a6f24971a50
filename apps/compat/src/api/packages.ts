import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { CompilerState, Extractor, ExtractorConfig } from "@microsoft/api-extractor";
import { createTempFolder } from "@revtrace/testkit";
import { sortListing } from "./stable-order.ts";

const PACKAGES = join(import.meta.dirname, "../../../../packages");

interface Manifest {
  name: string;
  private?: boolean;
  publishConfig: { exports: Record<string, { types: string }> };
}

/** A report on each public entry point, from its built declarations, by file name. */
export function packageListings(): Record<string, string> {
  using reports = createTempFolder();
  const configs = readdirSync(PACKAGES).flatMap((folder) => configsOf(folder, reports.path));
  const [first] = configs;
  if (!first) throw new Error(`${PACKAGES} holds no published package.`);
  const compilerState = CompilerState.create(first, {
    additionalEntryPoints: configs.map((config) => config.mainEntryPointFilePath),
  });
  for (const config of configs) {
    const errors: string[] = [];
    Extractor.invoke(config, {
      compilerState,
      localBuild: true,
      messageCallback(message) {
        message.handled = true;
        if (message.logLevel === "error") errors.push(message.formatMessageWithLocation(PACKAGES));
      },
    });
    if (errors.length > 0) throw new Error(errors.join("\n"));
  }
  const names = readdirSync(reports.path).filter((name) => name.endsWith(".md"));
  return Object.fromEntries(
    names.map((name) => [
      name,
      sortListing(withoutDocMarks(readFileSync(join(reports.path, name), "utf8"))),
    ]),
  );
}

function configsOf(folder: string, reportFolder: string): ExtractorConfig[] {
  const projectFolder = join(PACKAGES, folder);
  const packageJsonFullPath = join(projectFolder, "package.json");
  const manifest: Manifest = JSON.parse(readFileSync(packageJsonFullPath, "utf8"));
  if (manifest.private) return [];
  // Only our own packages use `/internal`, so it may change in any release.
  const { "./internal": _, ...entries } = manifest.publishConfig.exports;
  return Object.entries(entries).map(([path, { types }]) =>
    ExtractorConfig.prepare({
      packageJsonFullPath,
      configObjectFullPath: undefined,
      configObject: {
        projectFolder,
        mainEntryPointFilePath: join(projectFolder, types),
        newlineKind: "lf",
        compiler: {
          // Without our source condition, so that it sees what users see.
          overrideTsconfig: {
            compilerOptions: {
              module: "nodenext",
              target: "esnext",
              strict: true,
              skipLibCheck: true,
              types: ["node"],
            },
            files: [types],
          },
        },
        apiReport: {
          enabled: true,
          reportFileName: folder + path.slice(1).replaceAll("/", "."),
          reportFolder,
          reportTempFolder: join(reportFolder, "temporary"),
          // A type that is not exported by name is still part of the signatures that use it.
          includeForgottenExports: true,
        },
      },
    }),
  );
}

/** Writing a doc comment is no change to the API. */
function withoutDocMarks(report: string): string {
  return report.replace(/^ *\/\/ (@public|\(undocumented\)|\(No @packageDocumentation).*\n/gm, "");
}
