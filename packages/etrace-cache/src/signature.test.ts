import { parseDiff } from "@revtrace/core";
import { describe, expect, it } from "vitest";
import { patch } from "./patches.fixture.ts";
import { FileSignature, signatureOf } from "./signature.ts";

const sign = (diff) => signatureOf(parseDiff(diff).files[0]);
const LINES = [" def f():", "-    return 1", "+    return 2"];
const base = patch("a.py", LINES);

describe("signatureOf", () => {
  it("ignores line numbers, and survives JSON", () => {
    const moved = sign(patch("a.py", LINES, { start: 99 }));
    expect(FileSignature.parse(JSON.parse(JSON.stringify(moved)))).toEqual(sign(base));
  });

  it.each([
    ["path", patch("b.py", LINES)],
    ["function", patch("a.py", LINES, { section: "class B:" })],
    ["context", base.replace("def f", "def g")],
    ["whitespace", base.replace("return 2", "return 2 ")],
    ["line end", base.replace("return 2\n", "return 2\r\n")],
    ["final newline", `${base}\\ No newline at end of file\n`],
    ["mode", base.replace("--- a", "old mode 100644\nnew mode 100755\n--- a")],
  ])("differs when the %s does", (_, other) => {
    expect(sign(other).digest).not.toBe(sign(base).digest);
  });

  it("holds no secret, yet differs when one does", () => {
    const [first, second] = ["Zx81mQpL04vTw", "Zx81mQpL04vTy"].map((secret) =>
      sign(patch("db.py", [`+password = "${secret}"`], { section: `token = "${secret}"` })),
    );
    expect(JSON.stringify([first, second])).not.toContain("Zx81");
    expect(first.digest).not.toBe(second.digest);
  });

  it("masks a key that spans lines", () => {
    const body = "MIIEvQIBADANBgkqhkiG9w0BAQEFAASCBKcwggSjAgEAAoIBAQC7VJTUt9Us8cKj";
    const fenceOf = (word) => `+-----${word} PRIVATE KEY-----`;
    const signature = sign(patch("id.pem", [fenceOf("BEGIN"), `+${body}`, fenceOf("END")]));
    expect(JSON.stringify(signature)).not.toContain(body);
    expect(signature.hunks[0].lines).toHaveLength(3);
  });
});
