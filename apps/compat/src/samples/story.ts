// What the writer and the tests agree on. Old sets were written from it, so only add to it.
import { join } from "node:path";
import { claim, lensReply, type ReviewScript } from "@revtrace/testkit";

export const SAMPLES = join(import.meta.dirname, "../../samples");

/** Stand for the writer's temporary repository and its model server in a set's text files. */
export const PLACEHOLDERS = { repository: "/SAMPLE-REPOSITORY", model: "http://SAMPLE-MODEL" };

export const ORIGIN = "https://git.example.com/acme/shop.git";
export const SCOPE = "git.example.com/acme/shop";
export const STATE_SECRET = "0f".repeat(32);

export const CART = `def total(items):
    return sum(items)


def average(items):
    return total(items) / len(items) if items else 0
`;
export const BUGGY_CART = CART.replace("sum(items)", "sum(items[1:])").replace(
  " if items else 0",
  "",
);

export const SKIPPED = "The first item is skipped";
export const EMPTY = "An empty cart divides by zero";
export const REASON = "A cart always has an item.";

/** The second finding's other places, of which the oldest sets have none. */
export function listOtherPlaces(set?: string): { path: string; line: number; evidence: string }[] {
  const hasNone = set === "0.1.0" || set === "0.2.0";
  return hasNone ? [] : [{ path: "cart.py", line: 5, evidence: "def average(items):" }];
}

export const findsBoth = (set?: string): ReviewScript => ({
  logic({ text, messages, mayCallTools }) {
    if (!text.includes("items[1:]")) return undefined;
    if (mayCallTools && !messages.some(({ role }) => role === "tool")) {
      return { toolCalls: [{ name: "read_file", args: { path: "requirements.txt" } }] };
    }
    return lensReply(
      claim({
        ...{ path: "cart.py", line: 2, evidence: "    return sum(items[1:])" },
        ...{ title: SKIPPED, pattern: "off_by_one", suggestion: "    return sum(items)" },
      }),
      claim({
        ...{ path: "cart.py", line: 6, evidence: "    return total(items) / len(items)" },
        ...{ title: EMPTY, pattern: "zero_division", severity: "medium" },
        alsoAt: listOtherPlaces(set),
      }),
    );
  },
});

/** Every key that the config has. */
export const FULL_CONFIG = `failOn: medium
minSeverity: medium
effort: medium
etrace: pattern
provider: openai-compatible
model: configured
contextWindow: 64000
stageModels:
  verify: careful
  security: { provider: openai-compatible, model: wary, contextWindow: 50000 }
maxCost: 0.5
maxTokens: 90000
maxRetries: 2
concurrency: 3
timeout: 40
ignore: [fixtures/]
sensitive: [src/auth/]
instructions:
  - paths: [cart.py]
    text: Money is counted in whole cents.
lenses:
  - name: wording
    instructions: Messages say what to do next.
checks:
  - { name: house_style, format: rdjson, command: "echo '{\\"diagnostics\\":[]}'" }
checkTimeout: 30
`;
