import { createHash } from "node:crypto";
import { toJsonSchema } from "@langchain/core/utils/json_schema";
import { isInteropZodSchema } from "@langchain/core/utils/types";
import type { ModelRequest } from "langchain";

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
export function modelIdentityOf(model: AgentSetup["model"]): string {
  return JSON.stringify([model.getName(), ...settingsOf(model)]);
}

function settingsOf(layer: unknown): [name: string, value: unknown][] {
  if (typeof layer !== "object" || layer === null) return [];
  return [
    ...MODEL_SETTINGS.map((name): [string, unknown] => [name, Reflect.get(layer, name)]),
    ...LAYERS.flatMap((name) => settingsOf(Reflect.get(layer, name))),
  ].filter(([, value]) => value !== undefined);
}

/** Changes when the agent's model, system prompt, tools or review schema does. */
export function fingerprintOf({ model, systemMessage, tools, responseFormat }: AgentSetup): string {
  const parts = [
    modelIdentityOf(model),
    systemMessage.text,
    tools.map(({ name, description }) => [name, description]),
    [responseFormat ?? []].flat().map(schemaOf),
  ];
  return createHash("sha256").update(JSON.stringify(parts)).digest("hex");
}

function schemaOf(format: object): unknown {
  if (isInteropZodSchema(format)) return toJsonSchema(format);
  return "schema" in format ? format.schema : format;
}
