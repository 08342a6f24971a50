import { type SettingNames, wordProblem } from "@revtrace/core";
import { formatCount, formatList, phrase, setting } from "@revtrace/core/internal";
import type { VerifierReply } from "../../findings/replies.ts";
import { computeRetryLimit, type ReviewSettings } from "../../shared/options.ts";
import type { UnitState } from "../../units/unit-state.ts";

/** Whether the lenses go round again: for the verifier's feedback, or once for a high effort. */
export function decideFurtherLook(
  state: UnitState,
  settings: ReviewSettings,
  names: SettingNames | undefined,
  verifier?: VerifierReply,
): Partial<UnitState> {
  const { round, retries, unit, hint } = state;
  // A unit with a failed lens is incomplete, whatever a further round finds.
  if (state.failures.length > 0) return { furtherLook: null };
  const limit = computeRetryLimit(settings);
  if (verifier?.needsRetry && retries < limit) {
    return {
      furtherLook: { feedback: verifier.feedback ?? "" },
      round: round + 1,
      retries: retries + 1,
    };
  }

  const paths = formatList(unit.parts.map((part) => part.path));
  const warnings = verifier?.needsRetry
    ? [
        wordProblem(
          phrase`The verifier asked for another look at ${paths}, past the limit of ${formatCount(limit, "extra round")} (${setting.maxRetries}).`,
          names,
        ),
      ]
    : [];
  // A retry raises both counts, and the second round of a high effort raises only `round`.
  const hadSecondRound = round > retries;
  const secondRoundIsDue =
    settings.effort === "high" && !hadSecondRound && hint?.tier !== "skeleton";
  return secondRoundIsDue
    ? { furtherLook: { feedback: null }, round: round + 1, warnings }
    : { furtherLook: null, warnings };
}
