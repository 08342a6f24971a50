import { createHash } from "node:crypto";
import { toJsonSchema } from "@langchain/core/utils/json_schema";
import { isInteropZodSchema } from "@langchain/core/utils/types";
import type { ModelRequest } from "langchain";

export type AgentSetup = Pick<ModelRequest, "model" | "systemMessage" | "tools" | "responseFormat">;

const MODEL_SETTINGS = [
  "model",
  "modelName",
  "temperature",
  "reasoning",
  "thinking",
  "outputConfig",
];

/** Changes when the agent's model, system prompt, tools or review schema does. */
export function fingerprintOf({ model, systemMessage, tools, responseFormat }: AgentSetup): string {
  // A model that was named by a string keeps its settings in `_defaultConfig`.
  const settings = Reflect.get(model, "_defaultConfig") ?? model;
  const parts = [
    model.getName(),
    MODEL_SETTINGS.map((name) => Reflect.get(settings, name)),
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
