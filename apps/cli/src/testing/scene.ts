import { Report } from "@revtrace/core";
import {
  claim,
  createTempRepository,
  type ModelServer,
  type ReviewScript,
  reviewScript,
  type ServedProvider,
  startModelServer,
  type TempRepository,
} from "@revtrace/testkit";
import { type CliOptions, type CliResult, readPrinted, runCli, toModelFlags } from "./cli.ts";

export const CART = "def total(items):\n    return sum(items)\n";
export const BROKEN_CART = CART.replace("sum(items)", "sum(items[1:])");

export const OFF_BY_ONE = claim({
  path: "cart.py",
  line: 2,
  evidence: "    return sum(items[1:])",
  pattern: "off_by_one",
});

/** Base files with a check of the team's own, which objects to the cart's changed line. */
export const OWN_CHECK = {
  "revtrace.yaml": "checks:\n  - {name: house_style, format: rdjson, command: cat lint.json}\n",
  "lint.json": JSON.stringify({
    diagnostics: [
      { message: "No slices", location: { path: "cart.py", range: { start: { line: 2 } } } },
    ],
  }),
};

/** A repository with one uncommitted bug, and a scripted model to review it. */
export interface Scene extends AsyncDisposable {
  repository: TempRepository;
  server: ModelServer;
  /** The flags that choose the scripted model. */
  modelFlags(provider?: ServedProvider): string[];
  /** Runs the CLI in the repository. */
  run(args: string[], options?: Partial<CliOptions>): Promise<CliResult>;
  /** Reviews with the scripted model, and reads the JSON report. */
  review(...args: string[]): Promise<CliResult & { report: Report }>;
}

/** `baseFiles` are committed beside the cart. */
export async function createScene(
  script: ReviewScript = {},
  baseFiles: Record<string, string | Uint8Array> = {},
): Promise<Scene> {
  const repository = createTempRepository({ "cart.py": CART, ...baseFiles });
  repository.write({ "cart.py": BROKEN_CART });
  const server = await startModelServer(reviewScript(script));
  const run: Scene["run"] = (args, options) => runCli(args, { cwd: repository.path, ...options });
  const modelFlags: Scene["modelFlags"] = (provider) => toModelFlags(server, provider);
  return {
    repository,
    server,
    modelFlags,
    run,
    async review(...args) {
      return withReport(await run([...modelFlags(), "--format", "json", ...args]));
    },
    async [Symbol.asyncDispose]() {
      repository.remove();
      await server.close();
    },
  };
}

export function withReport(result: CliResult): CliResult & { report: Report } {
  return { ...result, report: readPrinted(result, Report) };
}

/** New files that each fill a unit of their own under `SMALL_WINDOW`. */
export function unitSizedFiles(...paths: string[]): Record<string, string> {
  const contentOf = (path: string): string =>
    Array.from({ length: 110 }, (_, line) => `print("${path}", ${line}, "some words")\n`).join("");
  return Object.fromEntries(paths.map((path) => [path, contentOf(path)]));
}

export const SMALL_WINDOW = ["--context-window", "8192"];
