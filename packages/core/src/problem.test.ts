import * as fc from "fast-check";
import { expect, test } from "vitest";
import { InputError, wordError } from "./errors.ts";
import { ifAvailable, phrase, setting, wordProblem } from "./problem.ts";

const remedy = phrase`Raise it with ${setting.maxCostUsd}.`;

test("an error names the library's option, and an app words it for its own setting", () => {
  const error = new InputError("It ran out.", { remedy });
  expect(error.message).toBe("It ran out. Raise it with `maxCostUsd`.");
  expect(wordError(error, { maxCostUsd: "LIMIT" })).toBe("It ran out. Raise it with LIMIT.");
  expect(wordError(new Error("Another."), {})).toBe("Another.");
});

test("a remedy whose setting the app lacks is dropped, or replaced by its fallback", () => {
  const problem = { message: "It ran out.", remedy };
  expect(wordProblem(problem, {})).toBe("It ran out.");
  expect(wordProblem({ ...problem, fallback: "Split it." }, {})).toBe("It ran out. Split it.");
});

test("an optional clause is dropped without the remedy around it", () => {
  const clause = ifAvailable(phrase`, or pass ${setting.config}`);
  const problem = { message: "Bad.", remedy: phrase`Mend it${clause}.` };
  expect(wordProblem(problem, { config: "C" })).toBe("Bad. Mend it, or pass C.");
  expect(wordProblem(problem, {})).toBe("Bad. Mend it.");
});

test("no text is taken for a setting", () => {
  const lookalikes = fc.constantFrom("--base", "`base`", "{base}", '{"setting":"base"}', "$&");
  fc.assert(
    fc.property(fc.oneof(lookalikes, fc.string()), (text) => {
      expect(wordProblem(phrase`${text} ${setting.base}`, { base: "B" })).toBe(`${text} B`);
    }),
    { seed: 1 },
  );
});
