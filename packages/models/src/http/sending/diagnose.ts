import type { ModelError, Phrase } from "@revtrace/core";
import { errorMessage, phrase, setting } from "@revtrace/core/internal";
import { SignInError } from "../access/sign-in.ts";
import type { Target } from "../service.ts";
import { type Complaint, findStatedWindow, readComplaint } from "./complaint.ts";
import { ConnectionError, HttpError } from "./post-json.ts";
import { quote } from "./quote.ts";

export interface Diagnosis {
  cause: string;
  cure: Phrase;
  /** Null when another attempt would fail too. */
  retry: {
    /** The least time to wait, if the server named one. */
    afterMs?: number | undefined;
    isRateLimit?: boolean;
    /** Nothing suggests that time will help, so a few attempts are enough. */
    isBrief?: boolean;
  } | null;
  fatal: boolean;
  blames?: ModelError["blames"];
  statedWindow?: number | undefined;
}

const MAX_RETRY_AFTER_MS = 60_000;

const FATAL = { retry: null, fatal: true };
const FINAL = { retry: null, fatal: false };

type Outlook = Omit<Diagnosis, "cause" | "cure">;

// Providers report these under several statuses: Gemini's bad key and Anthropic's empty account are 400s.
// A LiteLLM proxy with no database says "No connected db" of any key but its master key.
const BAD_KEY =
  /API_KEY_INVALID|invalid_api_key|API key (not valid|expired)|security token included|signature (we calculated|expired)|no_db_connection/i;
const NO_QUOTA =
  /insufficient_quota|credit balance|API usage limits|PerDay|crossed budget|budget.(has been )?exceeded/i;
const SPEND_LIMIT = /spend_limit_reached/;
const NO_ACCESS =
  /key|token|credential|authenticat|authori[sz]|permission|access to|denied|country|region/i;
const FIREWALL = /<html|<body|block|firewall|guardrail|moderation|flagged|content/i;
const UNKNOWN_MODEL =
  /model_not_found|model_decommissioned|invalid.model|not a valid model|model identifier is invalid|on-demand throughput/i;
export const OVERFLOW =
  /context.(length|window|size)|(prompt|input) is too long|input token count|request.too.large|too large for model/i;

const DROPPED = ["ECONNRESET", "ECONNABORTED", "EPIPE", "ETIMEDOUT"];
const UNREACHABLE = ["ECONNREFUSED", "ENOTFOUND", "EAI_AGAIN", "EHOSTUNREACH", "ENETUNREACH"];

function keyCure({ service, key }: Target): Phrase {
  if (key) return `Check ${key.variable}, and that it may use this model.`;
  const [variable] = service.keyVariables;
  if (service.cloud) return `${service.cloud.howToSignIn}, or set ${variable}.`;
  return variable ? `Set ${variable}.` : phrase`Check ${setting.baseUrl}.`;
}

function modelCure({ service, id }: Target): Phrase {
  return (
    service.adviseOnMissingModel?.(id) ??
    phrase`Check ${setting.model}, and ${setting.baseUrl} if you set one (an OpenAI-style URL usually ends in /v1).`
  );
}

/** A 403 is about the key only if it says so, and that key has never worked. */
function deniesAccess({ status, message }: Complaint, isProven: boolean): boolean {
  return status === 403 && !isProven && NO_ACCESS.test(message) && !FIREWALL.test(message);
}

function diagnoseComplaint(complaint: Complaint, target: Target, isProven: boolean): Diagnosis {
  const { status, message, said, retryAfterMs } = complaint;
  const quoted = quote(message, target);
  const explain = (what: string, cure: Phrase, outlook: Outlook): Diagnosis => {
    const cause = `${target.service.name} ${what} (HTTP ${status}${quoted && `: ${quoted}`})`;
    return { cause, cure, ...outlook };
  };

  const checkUrl = phrase`Check ${setting.baseUrl}.`;
  if (status < 300) return explain("sent something other than a model's reply", checkUrl, FINAL);
  if (status < 400) return explain("sent a redirect", checkUrl, FATAL);
  if (SPEND_LIMIT.test(said)) {
    const cure = phrase`Raise the limit in the provider's console, wait until it resets, or choose another ${setting.provider}.`;
    return explain("says the account has reached its spend limit", cure, FATAL);
  }
  if (status === 401 || deniesAccess(complaint, isProven) || BAD_KEY.test(said)) {
    const withoutKey = target.service.cloud ? "rejected the credentials" : "asked for a key";
    return explain(target.key ? "rejected the key" : withoutKey, keyCure(target), FATAL);
  }
  // Gemini words a per-minute limit like an empty account, but then says when to come back.
  const overQuota = retryAfterMs === undefined && /exceeded your current quota/i.test(said);
  if (status === 402 || overQuota || NO_QUOTA.test(said)) {
    const cure = phrase`Add credit or raise the quota, or choose another ${setting.provider}.`;
    return explain("says the quota is used up", cure, FATAL);
  }
  if (status === 404 || UNKNOWN_MODEL.test(said)) {
    return explain(`has no model "${target.id}" at ${target.baseUrl}`, modelCure(target), FATAL);
  }
  if (status === 413 || OVERFLOW.test(said)) {
    const cure = phrase`Set ${setting.contextWindow} to the number of tokens that the server accepts, or lower.`;
    const outlook = { ...FINAL, blames: "size", statedWindow: findStatedWindow(said) } as const;
    return explain("found the prompt too long", cure, outlook);
  }
  if (status === 403) {
    const cure =
      "A firewall may object to this code: have it let through, or list the file under `ignore` in the config. If every file fails, check what the key may use.";
    return explain("blocked the request", cure, { ...FINAL, blames: "blocked" });
  }
  if (status !== 408 && status !== 429 && status < 500) {
    const cure = phrase`If every file fails, check ${setting.model} and ${setting.provider}.`;
    return explain("refused the request", cure, { ...FINAL, blames: "content" });
  }
  if (retryAfterMs !== undefined && retryAfterMs > MAX_RETRY_AFTER_MS) {
    const what = `asked for a wait of ${Math.ceil(retryAfterMs / 1000)} s, over the limit of ${MAX_RETRY_AFTER_MS / 1000} s`;
    return explain(what, "Try again after that time.", FATAL);
  }
  // A server that fails, and yet says to come straight back, is not asking for time.
  const retry = { afterMs: retryAfterMs, isRateLimit: status === 429, isBrief: retryAfterMs === 0 };
  const outlook = { retry, fatal: false };
  if (status !== 429) return explain("had a server error", "Try again later.", outlook);
  const cure = phrase`Lower ${setting.concurrency}, or try again later.`;
  return explain("hit a rate limit", cure, outlook);
}

function diagnoseConnection(
  { code }: ConnectionError,
  { service, baseUrl }: Target,
  isProven: boolean,
): Diagnosis {
  if (DROPPED.includes(code)) {
    const cause = `The connection to ${service.name} at ${baseUrl} was dropped (${code})`;
    return { cause, cure: "Check the network and the server.", retry: {}, fatal: false };
  }
  const cause = `Could not connect to ${service.name} at ${baseUrl} (${code})`;
  if (!UNREACHABLE.includes(code)) {
    const cure = phrase`Check ${setting.baseUrl} and its scheme; for a private certificate, set NODE_EXTRA_CA_CERTS.`;
    return { cause, cure, ...FATAL };
  }
  const cure = service.hosted
    ? phrase`Check the network, and ${setting.baseUrl} if you set one.`
    : phrase`Start the server, or check ${setting.baseUrl}.`;
  // One that has answered before may be restarting.
  return { cause, cure, retry: { isBrief: !isProven }, fatal: true };
}

function diagnoseSignIn(error: SignInError, target: Target, isProven: boolean): Diagnosis {
  const cause = `Could not sign in to ${target.service.name} (${quote(error.message, target)})`;
  // A chain that has given a token may only have failed to renew it.
  const retry = isProven ? { isBrief: true } : null;
  return { cause, cure: error.cure ?? keyCure(target), retry, fatal: true };
}

/**
 * Says what went wrong in one attempt, and whether another is worth making. A target is proven once
 * it has answered a request.
 */
export function diagnose(error: unknown, target: Target, isProven: boolean): Diagnosis {
  // An agent's middleware wraps the errors that pass through it.
  for (let link = error; link instanceof Error; link = link.cause) {
    if (link instanceof HttpError) return diagnoseComplaint(readComplaint(link), target, isProven);
    if (link instanceof SignInError) return diagnoseSignIn(link, target, isProven);
    if (link instanceof ConnectionError) return diagnoseConnection(link, target, isProven);
  }
  const cause = `The request to ${target.service.name} failed (${quote(errorMessage(error), target)})`;
  return { cause, cure: phrase`Check ${setting.provider} and ${setting.model}.`, ...FINAL };
}
