import { type Forge, type ForgePermissions, isBot, type Token } from "./state.ts";

/** Thrown to answer with one of GitHub's errors. */
export class Refusal extends Error {
  readonly status: number;
  readonly errors: unknown[] | undefined;

  constructor(status: number, message: string, errors?: unknown[]) {
    super(message);
    this.status = status;
    this.errors = errors;
  }

  toResponse(headers: Record<string, string> = {}): Response {
    const { message, errors, status } = this;
    const documentation_url = "https://docs.github.com/rest";
    const body = { message, errors, documentation_url, status: String(status) };
    return Response.json(body, { status, headers });
  }
}

export function found<T>(value: T | undefined | null): T {
  if (value === undefined || value === null) throw new Refusal(404, "Not Found");
  return value;
}

export function may(
  forge: Forge,
  token: Token | undefined,
  scope: keyof ForgePermissions,
  level: "read" | "write",
): boolean {
  const granted = token?.permissions[scope];
  return granted === "write" || (level === "read" && (granted === "read" || forge.isPublic));
}

export function signedIn(token: Token | undefined): Token {
  if (!token) throw new Refusal(401, "Requires authentication");
  return token;
}

export function inaccessible(token: Token): Refusal {
  const holder = isBot(token.login) ? "integration" : "personal access token";
  return new Refusal(403, `Resource not accessible by ${holder}`);
}

export function demand(...[forge, token, scope, level]: Parameters<typeof may>): void {
  if (!may(forge, token, scope, level)) throw inaccessible(signedIn(token));
}

/** A review's errors are strings, and the others' are objects. */
export function refuseReview(reason: string): Refusal {
  return new Refusal(422, "Unprocessable Entity", [reason]);
}

export function checkBody(forge: Forge, resource: string, body: string): void {
  const { bodyLength } = forge.limits;
  const refuse = (message: string): Refusal =>
    resource === "PullRequestReview"
      ? refuseReview(message)
      : new Refusal(422, "Validation Failed", [
          { resource, code: "unprocessable", field: "data", message },
        ]);
  if (body.trim() === "") throw refuse("Body cannot be blank");
  if ([...body].length > bodyLength) {
    throw refuse(`Body is too long (maximum is ${bodyLength} characters)`);
  }
}
