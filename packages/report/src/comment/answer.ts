import type { DisputeAnswer } from "@revtrace/core";
import { document } from "../markdown/syntax.ts";
import { brief } from "./finding.ts";

const HOW_TO_OVERRULE =
  "To overrule it, someone with write access gives the first comment a 👎 and runs the job again.";

/** The answer to a reply in a finding's thread. `isLast`: no further reply there will get one. */
export function renderAnswer({ outcome, reason }: DisputeAnswer, isLast: boolean): string {
  const why = brief(reason, 700);
  if (outcome === "withdrawn") return document([`✅ **Withdrawn.** ${why}`]);
  const grave = `A critical or security finding is never withdrawn on argument alone, though the verifier agrees with the reply: ${why}`;
  return document([
    `**The finding stands.** ${outcome === "grave" ? grave : why}`,
    `${isLast ? "This is the last answer in this thread. " : ""}${HOW_TO_OVERRULE}`,
  ]);
}
