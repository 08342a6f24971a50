import { createHash } from "node:crypto";
import { toJsonSchema } from "@langchain/core/utils/json_schema";
import { isInteropZodSchema } from "@langchain/core/utils/types";
import type { ModelRequest } from "langchain";
import { CODE_DIGEST } from "./code-digest.ts";

export type AgentSetup = Pick<ModelRequest, "model" | "systemMessage" | "tools" | "responseFormat">;

const MODEL_SETTINGS = [
  "model",
  "modelName",
  "modelProvider",
  "azureOpenAIApiDeploymentName",
  "temperature",
  "reasoning",
  "reasoningEffort",
  "think",
  "thinking",
  "thinkingConfig",
  "outputConfig",
];
/** Where `withConfig`, `bindTools` and `initChatModel` keep a model, or settings that override it. */
const LAYERS = ["bound", "config", "kwargs", "defaultOptions", "modelKwargs", "_defaultConfig"];

/** Changes when the model does, or how it reasons; not with its key or address. */
export function describeModelSettings(model: AgentSetup["model"]): string {
  return JSON.stringify([model.getName(), ...listSettings(model)]);
}

function listSettings(layer: unknown): [name: string, value: unknown][] {
  if (typeof layer !== "object" || layer === null) return [];
  return [
    ...MODEL_SETTINGS.map((name): [string, unknown] => [name, Reflect.get(layer, name)]),
    ...LAYERS.flatMap((name) => listSettings(Reflect.get(layer, name))),
  ].filter(([, value]) => value !== undefined);
}

/**
 * Changes when the agent's model, system prompt, tools or review schema does, and with our own hints
 * and guidance: their code, and the count of tool calls at which the model is told to finish.
 */
export function computeFingerprint(
  { model, systemMessage, tools, responseFormat }: AgentSetup,
  hurriedAfter: number,
): string {
  const parts = [
    CODE_DIGEST,
    hurriedAfter,
    describeModelSettings(model),
    systemMessage.text,
    // A provider's own tool is a plain object, which is sent as it is.
    tools.map((tool) =>
      tool.schema ? [tool.name, tool.description, readSchema(tool.schema)] : tool,
    ),
    [responseFormat ?? []].flat().map(readSchema),
  ];
  return digestText(JSON.stringify(parts));
}

export function digestModel(model: AgentSetup["model"]): string {
  return digestText(describeModelSettings(model));
}

export function digestText(text: string): string {
  return createHash("sha256").update(text).digest("hex");
}

function readSchema(format: object): unknown {
  if (isInteropZodSchema(format)) return toJsonSchema(format);
  return "schema" in format ? format.schema : format;
}
