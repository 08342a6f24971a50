import { Readable } from "node:stream";
import {
  BedrockRuntimeClient,
  type BedrockRuntimeClientConfig,
  BedrockRuntimeServiceException,
  ConverseCommand,
  type ConverseCommandInput,
  ConverseStreamCommand,
  type ConverseStreamOutput,
  type ConverseStreamResponse,
} from "@aws-sdk/client-bedrock-runtime";
import { parseJson } from "@revtrace/core/internal";
import { nonBlank } from "../../../provider.ts";
import { route } from "../../access/route.ts";
import { SignInError, signIn } from "../../access/sign-in.ts";
import { isJson } from "../../sending/events.ts";
import {
  ConnectionError,
  cutStream,
  failedStream,
  HttpError,
  postText,
} from "../../sending/post-json.ts";
import type { JsonRequest, Target } from "../../service.ts";
import { readRegion } from "../places.ts";
import { type ConverseReply, joinReply, readReply } from "./reply.ts";

interface SignedRequest extends Pick<URL, "protocol" | "hostname"> {
  port?: number;
  path: string;
  headers: Record<string, string>;
  body: string | Uint8Array;
}

/** An error within a stream has no status of its own. Any other is the server's fault. */
const STREAM_STATUSES: Record<string, number> = {
  ValidationException: 400,
  ThrottlingException: 429,
};

/** AWS's client signs a request, and it then goes the way of every other provider's. */
function toHandler(target: Target): BedrockRuntimeClientConfig["requestHandler"] {
  async function handle(signed: SignedRequest, options: { abortSignal?: AbortSignal }) {
    const { protocol, hostname, port, path, headers, body } = signed;
    const url = `${protocol}//${hostname}${port ? `:${port}` : ""}${path}`;
    const request = await route({ url, headers, body: {}, signal: options.abortSignal }, target);
    // Latin-1 keeps each byte of the event stream as it is.
    const { response, answer } = await postText({ ...request, body }, "latin1");
    const bytes = Buffer.from(answer, "latin1");
    const { statusCode = 0, headers: received } = response;
    const isReply = path.endsWith("-stream")
      ? !/json|text/.test(received["content-type"] ?? "")
      : isJson(parseJson(answer));
    if (statusCode >= 300 || !isReply) throw new HttpError(statusCode, received, String(bytes));
    return { response: { statusCode, headers: received, body: Readable.from([bytes]) } };
  }
  return { handle } as never;
}

/** AWS's chains for a region and for credentials, as a stock client has them. */
function openChains(
  target: Target,
): Pick<BedrockRuntimeClient["config"], "region" | "credentials"> {
  const { env, key, isOwnAddress } = target;
  const profile = nonBlank(env.AWS_PROFILE);
  const accessKeyId = nonBlank(env.AWS_ACCESS_KEY_ID);
  const secretAccessKey = nonBlank(env.AWS_SECRET_ACCESS_KEY);
  const sessionToken = nonBlank(env.AWS_SESSION_TOKEN);
  // The chain reads only this process's variables, and there too a profile beats a key.
  const hasKeys = accessKeyId && secretAccessKey && !profile;
  // A key is not signed with a region, so beside an address it needs none.
  const region = readRegion(env) ?? (key && !isOwnAddress ? "unused" : undefined);
  return new BedrockRuntimeClient({
    ...(profile && { profile }),
    ...(region && { region }),
    ...(hasKeys && { credentials: { accessKeyId, secretAccessKey, sessionToken } }),
  }).config;
}

function createClient(target: Target): BedrockRuntimeClient {
  const { key, baseUrl, isOwnAddress } = target;
  // This client's own chain would send its token exchanges through our handler, as if to the model.
  const chains = openChains(target);
  return new BedrockRuntimeClient({
    region: chains.region,
    credentials: () => chains.credentials(),
    ...(key && { token: { token: key.value } }),
    ...(!isOwnAddress && { endpoint: baseUrl }),
    authSchemePreference: [key ? "httpBearerAuth" : "sigv4"],
    maxAttempts: 1,
    requestHandler: toHandler(target),
  });
}

async function readStream(answer: Promise<ConverseStreamResponse>): Promise<ConverseReply> {
  const events: ConverseStreamOutput[] = [];
  try {
    for await (const event of (await answer).stream ?? []) events.push(event);
  } catch (error) {
    if (error instanceof HttpError || error instanceof ConnectionError) throw error;
    // Anything else is a frame that is cut short or damaged.
    if (!(error instanceof BedrockRuntimeServiceException)) throw cutStream();
    const { name, message } = error;
    const failure = new HttpError(STREAM_STATUSES[name] ?? 500, {}, JSON.stringify({ message }));
    throw failedStream(failure, events.length + 1);
  }
  const reply = joinReply(events);
  if (!reply) throw cutStream();
  return reply;
}

/** Posts to the operation that a request's `url` names. */
export function openBedrock(target: Target): (request: JsonRequest) => Promise<ConverseReply> {
  let client: BedrockRuntimeClient | undefined;

  async function getReady(): Promise<BedrockRuntimeClient> {
    client ??= createClient(target);
    await client.config.region().catch(() => {
      throw new SignInError("no region is set", "Set AWS_REGION to one such as us-east-1.");
    });
    const sessionToken = target.key ? undefined : (await client.config.credentials()).sessionToken;
    if (sessionToken) target.secrets.add(sessionToken);
    return client;
  }

  return async ({ url, body, signal }) => {
    const aws = await signIn(signal, getReady);
    const input = body as ConverseCommandInput;
    const options = signal ? { abortSignal: signal } : {};
    if (url === "converse-stream")
      return readStream(aws.send(new ConverseStreamCommand(input), options));
    const reply = readReply(await aws.send(new ConverseCommand(input), options));
    if (!reply) throw new HttpError(200, {}, "");
    return reply;
  };
}
