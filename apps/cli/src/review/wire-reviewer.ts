import { join } from "node:path";
import { createAnalyzers } from "@revtrace/analyzers";
import type { Workspace } from "@revtrace/core";
import { connectModel, KEY_VARIABLES } from "@revtrace/models";
import { createReviewer, type Reviewer, type ReviewerOptions } from "@revtrace/stages";
import { warn } from "../stderr.ts";
import type { RunRequest } from "./request.ts";

const MISSING_MODEL_ADVICE = `Set one of ${KEY_VARIABLES.join(", ")} in the environment or in .env, or pass --provider: ollama or openai-compatible for your own server, none for the analyzers alone.`;

export async function wireReviewer(
  { model, settings }: Pick<RunRequest, "model" | "settings">,
  workspace: Workspace | undefined,
): Promise<Reviewer> {
  return createReviewer({
    ...settings,
    ...(await connect(model)),
    missingModelAdvice: MISSING_MODEL_ADVICE,
    // The build copies the grammars next to the bundle.
    analyzers: createAnalyzers({ grammarFolder: join(import.meta.dirname, "grammars") }),
    workspace,
    onWarning: warn,
  });
}

async function connect(
  model: RunRequest["model"],
): Promise<Pick<ReviewerOptions, "model" | "driver">> {
  if (model === "missing") return { model: undefined };
  return model === "none" ? { model } : connectModel(model, process.env);
}
