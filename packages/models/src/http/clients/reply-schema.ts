export type JsonSchema = Record<string, unknown>;

const PORTABLE_KEYWORDS = ["type", "enum", "required", "description", "title", "$ref"];

function mapNamed(schemas: unknown): JsonSchema {
  const entries = Object.entries(schemas as Record<string, JsonSchema>);
  return Object.fromEntries(entries.map(([name, schema]) => [name, portableSchema(schema)]));
}

/**
 * The part of a schema that every provider accepts. Bounds and patterns are left out: Anthropic
 * and Gemini each reject some, and the caller validates the reply against the whole schema.
 */
export function portableSchema(schema: JsonSchema): JsonSchema {
  const portable: JsonSchema = {};
  for (const [keyword, value] of Object.entries(schema)) {
    if (PORTABLE_KEYWORDS.includes(keyword)) portable[keyword] = value;
    else if (keyword === "const") portable.enum = [value];
    else if (keyword === "items") portable.items = portableSchema(value as JsonSchema);
    else if (keyword === "properties" || keyword === "$defs") portable[keyword] = mapNamed(value);
    else if (keyword === "anyOf" || keyword === "oneOf") {
      portable.anyOf = (value as JsonSchema[]).map(portableSchema);
    }
  }
  return schema.type === "object" ? { ...portable, additionalProperties: false } : portable;
}
