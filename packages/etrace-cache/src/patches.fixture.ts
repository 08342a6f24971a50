import type { Decision, Policy, Review } from "./index.ts";
import { PRReviewETraceStore } from "./index.ts";

export const CLEAN: Review = { summary: "Nothing to report.", findings: [] };

/** A diff of one hunk; each line starts with its `+`, `-` or space. */
export function patch(path: string, lines: string[], { section = "", start = 10 } = {}): string {
  const count = (other: string): number => lines.filter((line) => !line.startsWith(other)).length;
  const header = `@@ -${start},${count("+")} +${start},${count("-")} @@ ${section}`.trimEnd();
  return `diff --git a/${path} b/${path}\n--- a/${path}\n+++ b/${path}\n${header}\n${lines.join("\n")}\n`;
}

export function bump(from: string, to: string, name = "flask"): string {
  return patch("requirements.txt", [`-${name}==${from}`, `+${name}==${to}`]);
}

/** What `next` gets once each of `past` has been looked up, reviewed and stored. */
export async function decisionAfter(
  past: string[],
  next: string,
  policy: Policy = {},
): Promise<Decision> {
  const store = new PRReviewETraceStore();
  for (const prSignature of past) {
    await store.recall({ prSignature });
    await store.store({ prSignature, review: CLEAN });
  }
  return store.recall({ prSignature: next, ...policy });
}
