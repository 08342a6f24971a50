import { readFile } from "node:fs/promises";
import { validateHeaderName, validateHeaderValue } from "node:http";
import { parseKeyPairsIntoRecord } from "@opentelemetry/core";
import { readVariable } from "./settings.ts";

const PREFIX = "OTEL_EXPORTER_OTLP_";
/** Shorter than OpenTelemetry's 10 s, since a dead collector adds it to every run. */
const DEFAULT_TIMEOUT_MS = 2400;
/** Node's timers fire at once when given much more. */
const MAX_TIMEOUT_MS = 2e9;

/** A variable is wrong. The message names it and the cure. */
export class CollectorSettingError extends Error {
  override readonly name = "CollectorSettingError";
}

/** Where and how spans are sent. */
export interface Collector {
  url: URL;
  protocol: "http/protobuf" | "http/json";
  headers: Record<string, string>;
  compression: "gzip" | "none";
  /** For one batch, its retries included. */
  timeoutMs: number;
  tls: { ca?: Buffer; cert?: Buffer; key?: Buffer };
}

interface Setting {
  name: string;
  value: string;
}

/**
 * Reads the `OTEL_EXPORTER_OTLP_*` variables. The exporters would silently ignore a bad one, and
 * so send spans to the wrong place. No error quotes a value, which may hold a token.
 */
export async function readCollector(env: NodeJS.ProcessEnv): Promise<Collector> {
  /** Those that are set; the one for traces comes last, and wins. */
  const settings = (suffix: string): Setting[] =>
    [`${PREFIX}${suffix}`, `${PREFIX}TRACES_${suffix}`].flatMap((name) => {
      const value = readVariable(env, name);
      return value ? [{ name, value }] : [];
    });
  const setting = (suffix: string): Setting | undefined => settings(suffix).at(-1);
  return {
    protocol: parseProtocol(setting("PROTOCOL")),
    url: parseEndpoint(setting("ENDPOINT")),
    headers: Object.fromEntries(settings("HEADERS").flatMap(parseHeaders)),
    compression: parseCompression(setting("COMPRESSION")),
    timeoutMs: parseTimeout(setting("TIMEOUT")),
    tls: {
      ca: await readPemFile(setting("CERTIFICATE")),
      cert: await readPemFile(setting("CLIENT_CERTIFICATE")),
      key: await readPemFile(setting("CLIENT_KEY")),
    },
  };
}

function parseProtocol(setting: Setting | undefined): Collector["protocol"] {
  const protocol = setting?.value.toLowerCase() ?? "http/protobuf";
  if (protocol === "http/protobuf" || protocol === "http/json") return protocol;
  throw new CollectorSettingError(
    `${setting?.name} asks for ${protocol === "grpc" ? "grpc" : "an unknown protocol"}, but ` +
      "Revtrace exports over HTTP only. Set it to http/protobuf or http/json, and point the " +
      "endpoint at the collector's HTTP port, usually 4318.",
  );
}

function parseEndpoint(setting: Setting | undefined): URL {
  const url = URL.parse(setting?.value ?? "http://localhost:4318");
  if (url?.protocol !== "http:" && url?.protocol !== "https:") {
    throw new CollectorSettingError(
      `${setting?.name} is not an HTTP URL. Give it with its scheme, as in http://localhost:4318.`,
    );
  }
  if (setting?.name !== `${PREFIX}TRACES_ENDPOINT`) {
    url.pathname = `${url.pathname.replace(/\/$/, "")}/v1/traces`;
  }
  return url;
}

function parseHeaders({ name, value }: Setting): [string, string][] {
  try {
    return value
      .split(",")
      .filter((pair) => pair.trim() !== "")
      .map((pair) => {
        // The parser skips what it can't read, which leaves a name that is refused here.
        const [header = "", text = ""] = Object.entries(parseKeyPairsIntoRecord(pair))[0] ?? [];
        validateHeaderName(header);
        validateHeaderValue(header, text);
        return [header.toLowerCase(), text];
      });
  } catch {
    throw new CollectorSettingError(
      `${name} holds a header that is not valid. Write name=value pairs between commas, with ` +
        "the values percent-encoded.",
    );
  }
}

function parseCompression(setting: Setting | undefined): Collector["compression"] {
  const compression = setting?.value.toLowerCase() ?? "none";
  if (compression === "gzip" || compression === "none") return compression;
  throw new CollectorSettingError(
    `${setting?.name} names an unknown compression. Set it to gzip or none.`,
  );
}

function parseTimeout(setting: Setting | undefined): number {
  const text = setting?.value ?? "0";
  // To OpenTelemetry, 0 means no limit, with which a collector could keep a run from ending.
  if (/^\d+$/.test(text)) return Math.min(Number(text) || DEFAULT_TIMEOUT_MS, MAX_TIMEOUT_MS);
  throw new CollectorSettingError(
    `${setting?.name} is not a number. Give it in milliseconds, as in 10000.`,
  );
}

async function readPemFile(setting: Setting | undefined): Promise<Buffer | undefined> {
  if (!setting) return undefined;
  return readFile(setting.value).catch((error: NodeJS.ErrnoException) => {
    throw new CollectorSettingError(
      `${setting.name} can't be read (${error.code}). Give the path of a PEM file.`,
    );
  });
}
