import { z } from "zod";
import { Refusal } from "../refusal.ts";
import type { Forge, Token } from "../state.ts";
import { createRootResolver } from "./resolvers.ts";
import { SCHEMA } from "./schema.ts";

const Operation = z.object({
  query: z.string(),
  variables: z.record(z.string(), z.unknown()).nullish(),
  operationName: z.string().nullish(),
});
const ERROR_TYPES: Record<number, string> = { 403: "FORBIDDEN", 404: "NOT_FOUND" };

/** As on GitHub, a query that fails still has the status 200. */
export async function answerGraphql(forge: Forge, token: Token, body: unknown): Promise<Response> {
  const operation = Operation.safeParse(body).data;
  if (!operation) throw new Refusal(400, "Problems parsing JSON");
  // Loaded here, so that tests with no forge don't wait for it.
  const { buildSchema, graphql } = await import("graphql");
  const { data, errors } = await graphql({
    schema: buildSchema(SCHEMA),
    source: operation.query,
    variableValues: operation.variables,
    operationName: operation.operationName,
    rootValue: createRootResolver(forge, token),
  });
  return Response.json({
    data,
    errors: errors?.map(({ originalError: cause, message, path, locations }) => {
      const type = cause instanceof Refusal ? ERROR_TYPES[cause.status] : undefined;
      return { type, path, locations, message };
    }),
  });
}
