import { readFileSync } from "node:fs";
import type { Report } from "@revtrace/core";
import {
  claim,
  createTempFolder,
  createTempRepository,
  type FileChanges,
  type ForgeEvent,
  type ForgeOptions,
  lensReply,
  type ModelRequest,
  type ReviewScript,
  reviewScript,
  roleOf,
  startForgeServer,
  startModelServer,
} from "@revtrace/testkit";
import { onTestFinished } from "vitest";
import { findModelAccess } from "../../../cli/src/init/model-access.ts";
import { renderWorkflow } from "../../../cli/src/init/templates.ts";
import { runStepHere } from "./in-process.ts";
import { createRunner, type StepOptions, type StepResult } from "./step.ts";
import { Actions, type RunOptions } from "./workflow.ts";

export const SECRETS = {
  ANTHROPIC_API_KEY: "the-providers-key",
  REVTRACE_STATE_SECRET: "0f".repeat(32),
};

export const CART = "def total(items):\n    return sum(items)\n";
export const BUG = "    return sum(items[1:])";
export const BUGGY_CART = `def total(items):\n${BUG}\n`;

const INIT_WORKFLOW = renderWorkflow({
  source: { repository: "tools/revtrace", commit: "a".repeat(40) },
  defaultBranch: "main",
  access: findModelAccess(undefined),
});

/** A lens that objects to the cart's bug wherever a change adds it. */
export function findsBug(fields: Record<string, unknown> = {}): ReviewScript {
  const finding = claim({
    path: "cart.py",
    line: 2,
    evidence: BUG,
    severity: "critical",
    ...fields,
  });
  const addsBug = ({ text }: ModelRequest): boolean => /\+.*return sum\(items\[1:\]\)/.test(text);
  return { logic: (request) => (addsBug(request) ? lensReply(finding) : undefined) };
}

export interface SceneOptions {
  script?: ReviewScript;
  files?: Record<string, string>;
  forge?: ForgeOptions;
}

export interface Ran extends StepResult {
  /** The roles of the model calls that the run made, and all that they were sent. */
  calls: string[];
  sent: string;
  report(): Report;
}

/** A repository on a loopback GitHub, a scripted model, and runners to review it on. */
export async function openScene({ script = findsBug(), files, forge: options }: SceneOptions = {}) {
  const repository = createTempRepository({ "cart.py": CART, ...files });
  const machines = createTempFolder();
  const forge = await startForgeServer(repository, options);
  const model = await startModelServer(reviewScript(script));
  onTestFinished(async () => {
    await Promise.all([forge.close(), model.close()]);
    repository.remove();
    machines[Symbol.dispose]();
  });
  const actions = new Actions(machines.path);
  const addresses = {
    ANTHROPIC_BASE_URL: model.baseUrl("anthropic"),
    OPENAI_BASE_URL: model.baseUrl("openai"),
  };

  async function watched(run: () => Promise<StepResult>): Promise<Ran> {
    const earlier = model.requests.length;
    const result = await run();
    const requests = model.requests.slice(earlier);
    return {
      ...result,
      calls: requests.map(roleOf).sort(),
      sent: requests.map(({ text }) => text).join("\n"),
      report: () => JSON.parse(readFileSync(result.outputs["report-json"] ?? "", "utf8")),
    };
  }

  return {
    repository,
    forge,
    model,
    actions,
    newRunner: () => createRunner(machines.path),
    readOnlyToken: forge.createToken({
      permissions: { contents: "read", "pull-requests": "read" },
    }),
    /** Commits on a branch, which starts from main if it is new. */
    push(branch: string, changes: FileChanges): string {
      const exists = repository.git("branch", "--list", branch) !== "";
      repository.git("switch", "--quiet", ...(exists ? [branch] : ["--create", branch, "main"]));
      return repository.commit("Change files", changes);
    },
    /** Runs the Action alone, with a key and a token that may write. */
    step: (event: ForgeEvent, { inputs, env, ...rest }: Partial<StepOptions> = {}) =>
      watched(() =>
        runStepHere({
          event,
          runner: createRunner(machines.path),
          inputs: { "github-token": forge.token, ...inputs },
          env: { ...addresses, ...(env ?? { ANTHROPIC_API_KEY: SECRETS.ANTHROPIC_API_KEY }) },
          ...rest,
        }),
      ),
    /** Runs a workflow, by default the one that `revtrace init` writes. */
    workflow: (event: ForgeEvent, given: Partial<RunOptions> = {}, yaml = INIT_WORKFLOW) =>
      watched(() =>
        actions.run(yaml, {
          event,
          token: forge.token,
          secrets: SECRETS,
          env: addresses,
          ...given,
        }),
      ),
  };
}
