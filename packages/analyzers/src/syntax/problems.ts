import type { Problem } from "./rule.ts";

export const SQL_INJECTION: Problem = {
  severity: "high",
  category: "security",
  pattern: "sql_injection",
  title: "SQL is built from a string",
  explanation:
    "A value is pasted into the text of the query. If a user can influence it, input such as " +
    "`' OR 1=1 --` rewrites the query. Use a placeholder, and pass the value as a parameter.",
};

export const COMMAND_INJECTION: Problem = {
  severity: "high",
  category: "security",
  pattern: "command_injection",
  title: "A shell command is built from a string",
  explanation:
    "A value is pasted into a command that a shell reads. A space in it splits the argument, " +
    "and `;` or `$(...)` runs another command. Run the program without a shell, and pass its " +
    "arguments as a list.",
};

export const CODE_INJECTION: Problem = {
  severity: "high",
  category: "security",
  pattern: "code_injection",
  title: "A string is run as code",
  explanation:
    "Whoever can influence this string can run anything with the program's rights. Parse it " +
    "as data, such as JSON, or look the action up in a fixed table.",
};

export const UNSAFE_DESERIALIZATION: Problem = {
  severity: "medium",
  category: "security",
  pattern: "unsafe_deserialization",
  title: "Loading this data can run code",
  explanation:
    "This loader builds any object that the data names, so crafted data runs code as it is " +
    "read. Unless only this program can write the data, use `json.loads` or `yaml.safe_load`.",
};

export const TLS_DISABLED: Problem = {
  severity: "medium",
  category: "security",
  pattern: "tls_verification_disabled",
  title: "TLS certificates are not checked",
  explanation:
    "Any certificate is accepted, so anyone on the network path can pose as the other end, and " +
    "read or change the traffic. Leave the check on; to trust a private certificate authority, " +
    "pass its certificate.",
};

export const JWT_UNVERIFIED: Problem = {
  severity: "high",
  category: "security",
  pattern: "jwt_unverified",
  title: "A JWT is accepted without a signature check",
  explanation:
    "Anyone can write a token with the claims of their choice, and this code reads it as valid. " +
    "Verify the signature, with a key and a fixed list of algorithms, before trusting a claim.",
};

export const SILENT_EXCEPT: Problem = {
  severity: "low",
  category: "correctness",
  pattern: "silent_except",
  title: "Every error is swallowed",
  explanation:
    "Whatever fails in the guarded code, a bug included, the program carries on as if it had " +
    "worked and leaves no trace. Handle only the error that you expect; log or rethrow the rest.",
};

/** The same problem, where nothing stands between an HTTP request and the dangerous call. */
export function fedByRequest(problem: Problem): Problem {
  return {
    ...problem,
    severity: "critical",
    explanation: `The value comes straight from the request. ${problem.explanation}`,
  };
}
