import { InputError } from "../errors.ts";

/** Each line is an object, and this many fit in a heap of 1.5 GB beside the review's work. */
export const MAX_DIFF_LINES = 14_000_000;

export class DiffTooLongError extends InputError {
  constructor() {
    super(
      `The diff has more than the limit of ${MAX_DIFF_LINES / 1e6} million lines. Review it in parts: ` +
        "pick a nearer --base, or pass `git diff -- PATH` to --diff.",
    );
  }
}
