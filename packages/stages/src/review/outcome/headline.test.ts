import { expect, test } from "vitest";
import { SAMPLE_REASON } from "./coverage.ts";
import { writeHeadline } from "./headline.ts";

const headline = (status, files, findings = []) =>
  writeHeadline(status, {
    coverage: files.map((it) =>
      it === "sample" ? { coverage: "analyzed", reason: SAMPLE_REASON } : { coverage: it },
    ),
    findings,
    unlisted: 0,
    dismissed: [],
  });

test.each(["success", "partial", "verifier_failed", "reviewer_failed"])(
  "a headline of %s counts the files that no model read",
  (status) => {
    for (const findings of [[], [{ origin: "introduced" }]]) {
      const files = ["reviewed", "reused", "analyzed", "skipped", "failed"];
      expect(headline(status, files, findings)).toMatch(/no model read 3 of 5 files/i);
      expect(headline(status, ["skipped", "analyzed"], findings)).toMatch(
        /no model read .*2 files/i,
      );
      expect(headline(status, ["reviewed"], findings)).not.toMatch(/model read/);
    }
  },
);

test("a sample does not count as read", () => {
  expect(headline("success", ["reviewed", "sample", "skipped"])).toBe(
    "No verified defects found. No model read 2 of 3 files, apart from a sample of 1.",
  );
  expect(headline("success", ["sample"])).toBe(
    "No model read this change (1 file), apart from a sample of 1. The review has 0 findings.",
  );
});
