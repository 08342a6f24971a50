import { z } from "zod";
import { Severity } from "./finding.ts";

const Globs = z.array(z.string().min(1));

/** The built-in stages, in the order they run. Extra lenses run beside `security`, under other names. */
export const STAGE_NAMES = [
  "parse_diff",
  "analyze",
  "run_checks",
  "context",
  "recall",
  "adapt",
  "skeleton",
  "logic",
  "combined",
  "security",
  "ground",
  "verify",
  "answer_replies",
  "synthesise",
  "validate",
  "report",
  "remember",
] as const;

/** The built-in lenses that are off until a config names them. They never fail a review. */
export const ADVICE_LENSES = ["maintainability", "testing", "performance"] as const;

const LensPaths = Globs.optional().describe("It reads only the units that hold one of these");
const AdviceName = z.enum(ADVICE_LENSES);

const OwnLens = z.strictObject({
  name: z
    .string()
    .regex(/^[a-z][a-z\d_]{0,39}$/, "Use up to 40 lowercase letters, digits and underscores")
    .refine((name) => !(STAGE_NAMES as readonly string[]).includes(name), "A stage has that name"),
  instructions: z.string().min(1).describe("What this lens looks for"),
  paths: LensPaths,
});

const ExtraLens = z.union(
  [AdviceName, OwnLens, z.strictObject({ name: AdviceName, paths: LensPaths })],
  {
    error: `Use one of ${ADVICE_LENSES.join(", ")}, or give a lens of your own a name and instructions`,
  },
);

/** It goes into the prompts, so it may hold a name and nothing more. */
const Language = z
  .string()
  .trim()
  .refine(
    (name) => /^\p{L}[\p{L}\p{M}\d ()_-]{0,39}$/u.test(name),
    "Give a language's name or tag, such as German or pt-BR",
  );

/** What a team asks of its reviews. Paths are matched as in `.gitignore`. */
export const TeamRules = z.strictObject({
  ignore: Globs.default([]).describe("Paths that are skipped"),
  sensitive: Globs.default([]).describe("Paths that never get a hint from the cache"),
  instructions: z
    .array(z.strictObject({ paths: Globs.optional(), text: z.string().min(1) }))
    .default([])
    .describe("Rules for the reviewers, for some paths or for all"),
  lenses: z
    .array(ExtraLens)
    .refine(
      (all) =>
        new Set(all.map((lens) => (typeof lens === "string" ? lens : lens.name))).size ===
        all.length,
      "Names must differ",
    )
    .default([])
    .describe("Further lenses: built-in ones by name, and your own"),
  minSeverity: Severity.default("low").describe("Less severe findings are counted, not listed"),
  language: Language.optional().describe("Of the text that a model writes; English by default"),
});
export type TeamRules = z.infer<typeof TeamRules>;
