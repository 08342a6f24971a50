import { expect, test } from "vitest";
import { finding } from "../testing.ts";
import { countFatesByPattern, followFindings } from "./fates.ts";

const reports = (change, id = "a") => ({ change, findings: [finding({ id })] });
const follows = (outcome, findingId = null) => ({ earlier: [{ id: "a", outcome, findingId }] });
const dismisses = (id = "a") => ({
  dismissed: [{ id, pattern: "sql_injection", dismissal: { id: "a" } }],
});
const withdraws = {
  dismissed: [{ id: "a", pattern: "sql_injection", dismissal: { id: "t1", from: "reply" } }],
};
const countFates = (...given) => countFatesByPattern(followFindings(...given));
const toRecords = (runs) => runs.map((run) => ({ outcome: { findings: [], ...run } })).reverse();

test.each([
  ["is not mentioned again", [{ change: "2" }], "unknown"],
  ["is reported again for the same change", [reports("1")], "unknown"],
  ["outlives more work", [reports("2"), reports("2")], "ignored"],
  ["stays open under another id", [{ ...reports("2", "b"), ...follows("open", "b") }], "ignored"],
  ["loses its code", [reports("2"), follows("gone")], "fixed"],
  ["is cleared by the verifier", [follows("cleared")], "fixed"],
  ["comes back after a fix", [follows("gone"), reports("3")], "unknown"],
  ["is dismissed, and recategorised", [dismisses(), dismisses("b")], "dismissed"],
  ["is dismissed, and that is undone", [dismisses(), reports("1")], "unknown"],
  ["is dismissed, and loses its code later", [dismisses(), follows("gone")], "dismissed"],
  ["is withdrawn", [{ ...follows("dismissed"), ...withdraws }, withdraws], "withdrawn"],
  ["is withdrawn, and loses its code later", [withdraws, follows("gone")], "withdrawn"],
])("a finding that %s counts once", (_, later, fate) => {
  expect(countFates(toRecords([reports("1"), ...later]), [])).toEqual([
    {
      pattern: "sql_injection",
      fixed: 0,
      dismissed: 0,
      withdrawn: 0,
      ignored: 0,
      unknown: 0,
      [fate]: 1,
    },
  ]);
});

test("a finding is not fixed while one of its places is still reported", () => {
  const first = { change: "1", findings: [finding({ id: "a", otherPlaces: [{ id: "b" }] })] };
  const second = { ...reports("2", "b"), ...follows("gone") };
  expect(countFates(toRecords([first, second]), [])).toMatchObject([{ fixed: 0, unknown: 1 }]);
});

test("a dismissal counts before any run has seen it", () => {
  expect(countFates(toRecords([reports("1")]), ["a", "unheard"])).toMatchObject([{ dismissed: 1 }]);
});

test("unverified findings and the stand-in's don't count", () => {
  const findings = [finding({ verdict: "unverified" }), finding({ id: "b", pattern: "stand_in" })];
  expect(countFates(toRecords([{ findings }]), [])).toEqual([]);
});
