import { deflateRawSync, inflateRawSync } from "node:zlib";
import { signMessage, verifySignature } from "@revtrace/core/internal";
import type { z } from "zod";
import type { ChangeRef } from "../change.ts";

export interface SigningOptions {
  /** Signs the markers that are written. Those that don't verify are then ignored as state. */
  secret?: string | undefined;
}

export interface Signer extends SigningOptions {
  pullRequest: ChangeRef;
}

export type MarkerKind = "summary" | "finding" | "answer";

const VERSION = "v1";

/**
 * A marker counts only as the first thing in a comment, where no model's or diff's text can be.
 * So code that looks like one can be quoted exactly. Later versions must keep this outline.
 */
const MARKER = /^<!-- revtrace:(summary|finding|answer) ([^\n>]*) -->\s*/;

/** Of any kind, unless one is given. */
export function hasMarker(body: string, kind?: MarkerKind): boolean {
  const found = MARKER.exec(body)?.[1];
  return found !== undefined && found === (kind ?? found);
}

function toSignedMessage(kind: MarkerKind, payload: string, on: ChangeRef): string {
  const repository = `${on.owner}/${on.repo}`.toLowerCase();
  return ["revtrace", kind, VERSION, repository, on.number, payload].join("\n");
}

/** Base64 has nothing that could end an HTML comment, mention someone or pass for a command. */
export function encodeState(state: object): string {
  return deflateRawSync(JSON.stringify(state)).toString("base64");
}

export function withMarker(kind: MarkerKind, state: object, text: string, signer: Signer): string {
  const payload = encodeState(state);
  const { secret, pullRequest } = signer;
  const signature = secret
    ? ` ${signMessage(toSignedMessage(kind, payload, pullRequest), secret)}`
    : "";
  return `<!-- revtrace:${kind} ${VERSION} ${payload}${signature} -->\n\n${text}`;
}

export interface Marked<State> {
  /** Null when it doesn't verify, is damaged, or is of a later version. */
  state: State | null;
  /** The comment without its marker. */
  text: string;
}

/** Undefined for a comment that doesn't start with a marker of this kind. */
export function readMarker<State>(
  kind: MarkerKind,
  schema: z.ZodType<State>,
  body: string,
  signer?: Signer,
): Marked<State> | undefined {
  const match = MARKER.exec(body);
  if (match?.[1] !== kind) return undefined;
  const [version, payload = "", signature = ""] = (match[2] ?? "").split(" ");
  const verified =
    !signer?.secret ||
    verifySignature(toSignedMessage(kind, payload, signer.pullRequest), signature, signer.secret);
  const state = version === VERSION && verified ? decodeState(schema, payload) : null;
  return { state, text: body.slice(match[0].length) };
}

function decodeState<State>(schema: z.ZodType<State>, payload: string): State | null {
  try {
    return schema.parse(JSON.parse(inflateRawSync(Buffer.from(payload, "base64")).toString()));
  } catch {
    return null;
  }
}
