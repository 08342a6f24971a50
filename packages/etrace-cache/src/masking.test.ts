import { parseDiff } from "@revtrace/core";
import { describe, expect, it } from "vitest";
import { maskDiff, PRReviewETraceStore, signatureOf } from "./index.ts";
import { bump, CLEAN, decisionAfter, patch } from "./patches.fixture.ts";

const SECRET = "Zx81mQpL04vTw";
const KEY_LINES = [
  "MIIEvQIBADANBgkqhkiG9w0BAQEFAASCBKcwggSjAgEAAoIBAQC7VJTUt9Us8cKj",
  "MzEfYyjiWA4R4M2bS1GB4t7NXp98C3SC6dVMvDuictGeurT8jNbvJZHtCSuYEvuN",
];
const declared = patch("db.py", [`+password = "${SECRET}"`]);
const used = (secret) => patch("app.py", [`+login("admin", "${secret}")`]);

async function exportAfter(change) {
  const store = new PRReviewETraceStore();
  await store.store({ prSignature: bump("1.0", "1.1"), review: CLEAN, ...change });
  const archive = await store.export();
  expect(archive.etraces).toHaveLength(1);
  return JSON.stringify(archive);
}

describe("an e-trace holds no secret", () => {
  const review = { summary: `Uses ${SECRET}.`, findings: [] };

  it.each([
    ["that recurs in another file", { prSignature: declared + used(SECRET) }],
    ["that is quoted from the description", { description: `password = "${SECRET}"`, review }],
    ["that is quoted from a source", { sources: [`DB_PASSWORD=${SECRET}`], review }],
    ["from the repository's URL", { repository: `https://ci:${SECRET}@example.com/a/b.git` }],
    ["from the reviewer's settings", { reviewer: `{"model":"m","apiKey":"${SECRET}"}` }],
  ])("%s", async (_, change) => {
    expect(await exportAfter(change)).not.toContain(SECRET);
  });

  it("when the review quotes one line of a key", async () => {
    const lines = ["-----BEGIN PRIVATE KEY-----", ...KEY_LINES].map((line) => `+${line}`);
    const findings = [{ title: "A key", evidence: KEY_LINES[1] }];
    const exported = await exportAfter({
      prSignature: patch("a.pem", lines),
      review: { findings },
    });
    expect(exported).not.toContain(KEY_LINES[1]);
  });

  it("however many there are, and when one starts with another", async () => {
    const secrets = Array.from({ length: 300 }, (_, index) => `${SECRET}${index}`);
    const prSignature = patch(
      "db.py",
      secrets.map((secret) => `+password = "${secret}"`),
    );
    const summary = `${secrets[299]} ${secrets[10]}`;
    expect(await exportAfter({ prSignature, review: { summary, findings: [] } })).toContain(
      '"summary":"[REDACTED] [REDACTED]"',
    );
  });
});

describe("masking", () => {
  it("keeps repositories apart that differ only in a secret", async () => {
    const store = new PRReviewETraceStore();
    const [ours, theirs] = ["a", "b"].map((end) => `https://ci:${SECRET}${end}@example.com/r`);
    const change = { prSignature: bump("1.0", "1.1"), reviewer: `token = "${SECRET}"` };
    await store.store({ ...change, repository: ours, review: CLEAN });
    await store.putResults([{ key: "k", repository: ours, paths: ["a"], value: 1 }]);
    expect((await store.recall({ ...change, repository: ours })).tier).toBe("skeleton");
    expect((await store.recall({ ...change, repository: theirs })).tier).toBe("miss");
    expect((await store.getResults(ours, ["k"])).size).toBe(1);
    expect(await store.invalidate({ repository: ours, paths: ["a"] })).toBe(1);
    expect(await store.clear((await store.statistics()).repositories[0].repository)).toBe(1);
  });

  it("still tells which of two secrets a line uses", async () => {
    const both = declared + patch("mq.py", [`+password = "${SECRET}x"`]);
    const decision = await decisionAfter([both + used(SECRET)], both + used(`${SECRET}x`));
    expect(decision.tier).toBe("pattern");
  });

  it("leaves a bump alone whose image is named like the password", async () => {
    const of = (from, to) =>
      patch("compose.yaml", [
        `-    image: postgres:${from}`,
        `+    image: postgres:${to}`,
        "       POSTGRES_PASSWORD: postgres",
      ]);
    expect((await decisionAfter([of("16.1", "16.2")], of("16.2", "16.3"))).tier).toBe("skeleton");
  });

  it("keeps the diff's secret out of a title that is embedded for a lookup", async () => {
    const texts = [];
    const embedDocuments = async (batch) => batch.map((text) => [texts.push(text)]);
    const store = new PRReviewETraceStore({ embeddings: { model: "m", embedDocuments } });
    await store.store({ prSignature: declared, review: CLEAN });
    await store.recall({ prSignature: declared, title: `Use ${SECRET}` });
    expect(texts).toHaveLength(2);
    expect(texts.join()).not.toContain(SECRET);
  });

  it("keeps a key's line that heads a hunk from a model and from a signature", () => {
    const keyLine = "MIIEvQIBADANBgkqhkiG9w0BAQEFAASCBKcwggSjAgEAAoIBAQC7VJTUt9Us8cKj";
    const diff = patch("a.py", ["+retries = 3"]).replace(/@@\n/, `@@ ${keyLine}\n`);
    expect(diff).toContain(keyLine);
    expect(maskDiff(diff)).toBe(diff.replace(keyLine, ""));

    const signed = JSON.stringify(parseDiff(diff).files.map(signatureOf));
    expect(signed).toContain("retries = 3");
    expect(signed).not.toContain(keyLine);
  });

  it("hides no code from a model, even where it spells the secret", () => {
    const diff = patch("a.py", ['+password = "checkAccess1"', "+checkAccess1(user)"]);
    expect(maskDiff(diff)).toBe(diff.replace("checkAccess1", "[REDACTED:password]"));
  });
});
