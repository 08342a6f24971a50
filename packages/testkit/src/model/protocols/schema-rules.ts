import { JsonObject } from "./protocol.ts";

/** The schema and every schema inside it. */
function subschemas(value: unknown): JsonObject[] {
  const { data: schema } = JsonObject.safeParse(value);
  if (!schema) return [];
  const children = [
    ...[schema.properties, schema.$defs].flatMap((named) => Object.values(named ?? {})),
    ...[schema.items, schema.anyOf, schema.oneOf, schema.allOf].flat(),
  ];
  return [schema, ...children.flatMap(subschemas)];
}

function unsupportedKeywords(schema: unknown, keywords: string[]): string[] {
  return subschemas(schema).flatMap((part) =>
    keywords
      .filter((keyword) => keyword in part)
      .map((keyword) => `Invalid schema: '${keyword}' is not supported.`),
  );
}

function openObjects(schema: unknown): string[] {
  return subschemas(schema)
    .filter((part) => part.type === "object" && part.additionalProperties !== false)
    .map(() => "Invalid schema: 'additionalProperties' must be supplied and be false.");
}

function optionalProperties(schema: unknown): string[] {
  return subschemas(schema).flatMap(({ properties, required }) =>
    Object.keys(properties ?? {})
      .filter((name) => !(Array.isArray(required) && required.includes(name)))
      .map((name) => `Invalid schema: 'required' must list every property. Missing '${name}'.`),
  );
}

export function openAiStrictObjections(schema: JsonObject): string[] {
  return [
    ...(schema.type === "object" ? [] : ["Invalid schema: the root must be an object."]),
    ...openObjects(schema),
    ...optionalProperties(schema),
    ...unsupportedKeywords(schema, ["oneOf", "allOf", "not", "if", "uniqueItems", "prefixItems"]),
  ];
}

export function anthropicObjections(schema: JsonObject): string[] {
  const numericBounds = ["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"];
  return [
    ...openObjects(schema),
    ...unsupportedKeywords(schema, [...numericBounds, "minLength", "maxLength", "maxItems"]),
    ...subschemas(schema)
      .filter(({ minItems }) => Number(minItems) > 1)
      .map(() => "Invalid schema: 'minItems' above 1 is not supported."),
  ];
}

export function geminiJsonSchemaObjections(schema: unknown): string[] {
  return unsupportedKeywords(schema, ["const", "pattern", "minLength", "maxLength"]);
}

/** Gemini's older `responseSchema` and tool `parameters` take a subset of OpenAPI. */
export function geminiOpenApiObjections(schema: unknown): string[] {
  return unsupportedKeywords(schema, [
    "$schema",
    "$ref",
    "additionalProperties",
    "const",
    "exclusiveMinimum",
  ]);
}
