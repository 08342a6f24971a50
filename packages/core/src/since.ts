import { z } from "zod";
import { InputError } from "./errors.ts";
import { phrase, setting } from "./problem.ts";

const IsoDate = z.union([z.iso.date(), z.iso.datetime({ offset: true, local: true })]);

/** In milliseconds. Git's own reading would take any text for some date. */
export function parseSince(since: string | undefined): number {
  if (since === undefined) return -Infinity;
  if (!IsoDate.safeParse(since).success) {
    throw new InputError(
      phrase`"${since}" is not a date. Give ${setting.since} one such as 2026-03-01.`,
    );
  }
  return Date.parse(/T[\d:.]+$/.test(since) ? `${since}Z` : since);
}
