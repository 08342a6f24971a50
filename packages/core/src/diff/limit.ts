import { InputError } from "../errors.ts";
import { phrase, setting } from "../problem.ts";

export const MAX_DIFF_BYTES = 50_000_000;

/** The refusal of a diff past `MAX_DIFF_BYTES`, for readers that stop before they have it all. */
export class DiffTooLargeError extends InputError {
  constructor() {
    super(`The diff is larger than the limit of ${MAX_DIFF_BYTES / 1e6} MB.`, {
      remedy: phrase`Review it in parts: pick a nearer ${setting.base}, add build output to .gitignore, or pass \`git diff -- PATH\` to ${setting.diff}.`,
      fallback: "Split the change.",
    });
  }
}
