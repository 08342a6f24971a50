import { anthropic } from "../protocols/anthropic.ts";
import { google } from "../protocols/google.ts";
import { type Arrival, type Protocol, unsupportedParameters } from "../protocols/protocol.ts";
import { objectIf } from "../protocols/tool-rules.ts";

function pathOf(publisher: string, methods: string): RegExp {
  const place = "(?:/projects/[^/]+/locations/[^/]+)?";
  return new RegExp(`/v1${place}/publishers/${publisher}/models/([^/:]+):(${methods})$`);
}

const GEMINI_PATH = pathOf("google", "generateContent|streamGenerateContent");
const CLAUDE_PATH = pathOf("anthropic", "rawPredict|streamRawPredict");

function accessObjections({ path, headers }: Arrival): string[] {
  const hasToken = headers.authorization?.startsWith("Bearer ") && path.includes("/projects/");
  return objectIf(!hasToken && !headers["x-goog-api-key"], "Give a key, or a token and a project.");
}

const gemini: Protocol = {
  ...google,
  path: GEMINI_PATH,
  read(body, arrival) {
    const [, model, method] = GEMINI_PATH.exec(arrival.path) ?? [];
    const prompt = google.read(body, { ...arrival, path: `/v1beta/models/${model}:${method}` });
    const hasIds = /"function(Call|Response)":\{[^\n]*"id":"call_/.test(JSON.stringify(body));
    const objections = [
      ...accessObjections(arrival),
      ...unsupportedParameters(body, ["store"]),
      ...objectIf(hasIds, 'Unknown name "id": Cannot find field.'),
      ...prompt.objections,
    ];
    return { ...prompt, objections };
  },
};

const claude: Protocol = {
  ...anthropic,
  path: CLAUDE_PATH,
  read(body, arrival) {
    const [, model, method] = CLAUDE_PATH.exec(arrival.path) ?? [];
    const prompt = anthropic.read({ ...body, model }, arrival);
    const objections = [
      ...accessObjections(arrival),
      ...unsupportedParameters(body, ["model"]),
      ...objectIf(body.anthropic_version !== "vertex-2023-10-16", "anthropic_version is required."),
      ...objectIf(prompt.stream !== (method === "streamRawPredict"), "Wrong method for this body."),
      ...prompt.objections,
    ];
    return { ...prompt, objections };
  },
};

/** Vertex AI, which serves each publisher's models in that publisher's format. */
export const vertex: Protocol[] = [gemini, claude];
