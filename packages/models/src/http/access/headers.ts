import { InputError } from "@revtrace/core";
import { type Environment, nonBlank } from "../../provider.ts";
import type { Service } from "../service.ts";
import { readUrl } from "./base-url.ts";

const HEADER = /^([\w!#$%&'*+.^`|~-]+):\s*([ -~]*)$/;
/** These describe the request itself, so no fixed value is right. */
const RESERVED = ["host", "content-length", "content-type", "transfer-encoding", "connection"];

function linesOf(text: string | undefined): string[] {
  return (text ?? "").split("\n").flatMap((line) => nonBlank(line) ?? []);
}

/**
 * A gateway's headers may hold its secrets. So they never go to the provider's own address, nor to
 * any server but the one in the provider's URL variable, if that is set.
 */
export function readHeaders(
  service: Service,
  baseUrl: string | null,
  env: Environment,
): Record<string, string> {
  const { headersVariable, urlVariable } = service;
  const meantFor = readUrl(service, nonBlank(env[urlVariable]))?.origin;
  if (baseUrl === null || (meantFor && meantFor !== new URL(baseUrl).origin)) return {};
  const entries = linesOf(env[headersVariable]).map((line, at) => {
    const [, name = "", value = ""] = HEADER.exec(line) ?? [];
    if (!name) {
      throw new InputError(
        `Line ${at + 1} of ${headersVariable} is not a header. Write each as "Name: value" in ASCII, on a line of its own.`,
      );
    }
    if (RESERVED.includes(name.toLowerCase())) {
      throw new InputError(`${headersVariable} can't set ${name}. Remove that line.`);
    }
    return [name.toLowerCase(), value];
  });
  return Object.fromEntries(entries);
}

/** Each value, and its last word too, as a server repeats a token without its `Bearer`. */
export function findHeaderSecrets(text: string | undefined): string[] {
  return linesOf(text)
    .map((line) => line.slice(line.indexOf(":") + 1).trim())
    .flatMap((value) => [value, value.slice(value.lastIndexOf(" ") + 1)]);
}
