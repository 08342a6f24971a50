import { createTempRepository } from "@revtrace/testkit";
import { type CliOptions, runCli } from "../testing/cli.ts";
import { BROKEN_CART, CART, OFF_BY_ONE } from "../testing/scene.ts";

export const CLEAN = JSON.stringify({ summary: "Changes the cart.", findings: [] });
export const FOUND = JSON.stringify({ summary: "Changes the cart.", findings: [OFF_BY_ONE] });
export const ACCEPTED = JSON.stringify({
  verdicts: [{ index: 1, reason: "It skips an item.", accepted: true, introduced: true }],
});

/** A repository with one uncommitted bug, for a test to review as the calling agent. */
export function createAgentScene(baseFiles: Record<string, string> = {}) {
  const repository = createTempRepository({ "cart.py": CART, ...baseFiles });
  repository.write({ "cart.py": BROKEN_CART });
  async function run(args: string[], options?: Partial<CliOptions>) {
    // An answer is shown as its run was begun.
    const format = args[0] === "answer" ? [] : ["--format", "json"];
    const result = await runCli([...args, ...format], {
      cwd: repository.path,
      ...options,
    });
    return { ...result, ...JSON.parse(result.stdout || "{}") };
  }
  return {
    repository,
    run,
    review: (args: string[] = [], options?: Partial<CliOptions>) =>
      run(["--provider", "agent", ...args], options),
    /** Answers the first of the requests that a command printed. */
    answer: (
      { runId, requests }: { runId: string; requests: { id: string }[] },
      input: string | Uint8Array,
      options?: Partial<CliOptions>,
    ) => run(["answer", runId, requests[0]?.id ?? "none"], { input, ...options }),
    [Symbol.dispose]: () => repository.remove(),
  };
}
