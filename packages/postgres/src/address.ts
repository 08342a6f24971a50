import { InputError } from "@revtrace/core";

export interface Address {
  /** For the driver alone: it holds the password. */
  connectionString: string;
  /** `host:port/database`, which is safe to show. */
  name: string;
}

const SSL_MODES = ["disable", "require", "verify-ca", "verify-full"];
const THIS_MACHINE = /^(?:\/|%2F|(?:localhost|127(?:\.\d+){3}|\[?::1\]?)(?::\d+)?$)/i;
const FORM = "postgres://USER:PASSWORD@HOST:5432/DATABASE";
/** Quotes, which `docker run --env-file` and a pasted secret leave in the value. */
const QUOTED = /^(["'])(.*)\1$/;
/** `postgres://user@/database?host=/socket` is usual, but a URL can't have a user and no host. */
const USER_WITHOUT_HOST = /^([^/]*\/\/[^/?#]*@)(?=\/[^?@]*\?(?:.*&)?host=[^&])/;

/** No error quotes the URL, since any part of a malformed one may be the password. */
export function parseAddress(text: string): Address {
  const url = URL.parse(
    String(text).trim().replace(QUOTED, "$2").replace(USER_WITHOUT_HOST, "$1localhost"),
  );
  if (!url || !/^postgres(ql)?:$/.test(url.protocol) || !isUnambiguous(url)) {
    throw new InputError(
      `The database URL is malformed. Write it as ${FORM}, and percent-encode any of @ / ? # % in its parts.`,
    );
  }
  // These parts are shown, and a misplaced parameter may be the password.
  if (/[=&;]/.test(url.host + url.pathname)) {
    throw new InputError(
      `The database URL has a parameter out of place. Write it as ${FORM}?NAME=VALUE&NAME=VALUE.`,
    );
  }
  const { searchParams: parameters } = url;
  const host = parameters.get("host") || url.host;
  if (!host) throw new InputError(`The database URL names no host. Write it as ${FORM}.`);

  const sslMode = parameters.get("sslmode");
  // `prefer` and `allow` fall back from one kind of connection to the other, and the driver can't.
  if (sslMode !== null && !SSL_MODES.includes(sslMode)) {
    throw new InputError(`The database URL's sslmode must be one of ${SSL_MODES.join(", ")}.`);
  }
  // Reviewed code crosses this connection, so a remote host gets TLS unless the user turns it off.
  if (sslMode === null && !THIS_MACHINE.test(host)) parameters.set("sslmode", "verify-full");
  if (parameters.get("sslrootcert") === "system") {
    parameters.delete("sslrootcert");
    parameters.set("sslmode", "verify-full");
  }
  if (parameters.get("sslmode") === "verify-ca" && !parameters.get("sslrootcert")) {
    throw new InputError("With sslmode=verify-ca, the database URL needs sslrootcert=FILE.");
  }
  // The modes then mean what they do to psql.
  parameters.set("uselibpqcompat", "true");
  return { connectionString: url.href, name: `${host}${url.pathname}` };
}

/** A bare `/`, `?` or `#` in a password pushes the rest of it, and the `@`, past the host. */
function isUnambiguous({ username, password, pathname, search, hash }: URL): boolean {
  try {
    decodeURIComponent(`${username}:${password}${pathname}`);
  } catch {
    return false;
  }
  return hash === "" && !`${pathname}${search}`.includes("@");
}
