import { Category } from "@revtrace/core";
import { z } from "zod";

/** A judge reads a comment whole, so it must fit a small model's window. */
const LONGEST_COMMENT = 10_000;

const Commit = z.string().regex(/^[\da-f]{7,64}$/i, "Give a commit's hash, since a branch moves");

export const ContextNeeded = z.enum(["diff", "file", "repo"]);

/** What a review comment says, apart from its lines. */
export const Remark = z.object({
  path: z.string().min(1),
  category: z
    .enum([...Category.options, "defect"])
    .transform((name) => (name === "defect" ? "correctness" : name)),
  comment: z.string().trim().min(1).max(LONGEST_COMMENT),
  /** How much code a reader needs, to see the problem. */
  contextNeeded: ContextNeeded.nullable().default(null),
});

/** A review comment on lines of the new side. */
export const Label = Remark.extend({
  startLine: z.int().positive(),
  endLine: z.int().positive(),
  /** The commit that fixed it, if that is not the row's. */
  fix: Commit.nullish(),
}).refine(({ startLine, endLine }) => startLine <= endLine, {
  path: ["endLine"],
  error: "It comes before startLine",
});
export type Label = z.infer<typeof Label>;

export const Labels = z.object({
  /** What a review should find. Empty for a clean change. */
  expected: z.array(Label),
  /** Comments that were judged to be wrong. */
  rejected: z.array(Label).default([]),
});
export type Labels = z.infer<typeof Labels>;

/** One line of a labels file. */
export const Row = Labels.extend({
  repo: z.string().regex(/^\w[\w.-]*\/(?!\.+$)[\w.-]+$/, "Give it as owner/name"),
  pr: z.int().nullish(),
  language: z.string().min(1).nullish(),
  title: z.string().nullish(),
  description: z.string().nullish(),
  base: Commit,
  head: Commit,
  /** The later commit that fixed what is expected. */
  fix: Commit.nullish(),
});
export type Row = z.infer<typeof Row>;
