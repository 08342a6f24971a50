import { parseDiff } from "@revtrace/core";
import { readLockfile } from "@revtrace/core/internal";
import { createLockfileTwins, LOCKFILES } from "@revtrace/testkit/internal";
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";
import { describe, expect, it } from "vitest";
import { condenseLockfiles, findLockfileDoubt } from "../index.ts";
import { bump, decisionAfter } from "../patches.fixture.ts";

const diffOf = (path, before, after) =>
  createTwoFilesPatch(`a/${path}`, `b/${path}`, before, after, undefined, undefined, {
    context: 3,
    headerOptions: FILE_HEADERS_ONLY,
  });
const alpha = (version, more = {}) => ({ name: "alpha", version, ...more });
const doubtOf = (diff) => findLockfileDoubt(parseDiff(diff).files[0]);

describe.each(Object.values(LOCKFILES))("%s", (path, write) => {
  const move = (from, to) => diffOf(path, write(alpha(from)), write(alpha(to)));
  const first = move("1.1.0", "1.2.0");

  it("gives the next bump a skeleton, alone or beside its manifest's", async () => {
    const next = move("1.2.0", "1.3.0");
    const { tier, residual } = await decisionAfter([first], next);
    expect([tier, residual.kind, doubtOf(next)]).toEqual(["skeleton", "values", undefined]);
    expect(residual.differences).toMatchObject([{ line: expect.stringMatching(/0 → v?1.3.0$/) }]);
    const beside = await decisionAfter([bump("1.1", "1.2") + first], bump("1.2", "1.3") + next);
    expect(beside.tier).toBe("skeleton");
  });

  it("gives none to a twin, a major bump or a downgrade, and leaves out none of its lines", async () => {
    const twins = [
      ...createLockfileTwins(write, alpha("1.2.0"), "1.3.0"),
      ...["2.0.0", "1.1.9", "1.3.0.rc1"].map((kind) => ({ kind, text: write(alpha(kind)) })),
    ];
    for (const { kind, text } of twins) {
      const twin = diffOf(path, write(alpha("1.2.0")), text);
      expect(doubtOf(twin), kind).toBeDefined();
      expect(condenseLockfiles(twin), kind).toBe(twin);
      expect((await decisionAfter([first], twin)).tier, kind).not.toBe("skeleton");
      const beside = await decisionAfter([bump("1.1", "1.2") + first], bump("1.2", "1.3") + twin);
      expect(beside.tier, kind).not.toBe("skeleton");
    }
  });
});

describe("a lockfile", () => {
  const [path, npm] = LOCKFILES.npm;
  const [old, next] = [npm(alpha("1.2.0")), npm(alpha("1.3.0"))];
  const integrity = /sha512-[^"]+/;

  it.each([
    ["a new dependency: evil", next.replace("@scope/ms", "evil")],
    ["a new dependency: evil", next.replace("^2.1.0 || >=3", "npm:evil@1")],
    ["a new dependency: 1.js", next.replace("@scope/ms", "1.js")],
    ["the same checksum", next.replace(integrity, integrity.exec(old)[0])],
    ["a lost checksum", next.replace(/.*integrity.*\n/, "")],
    ["a weaker checksum", next.replace(integrity, `sha1-${"A".repeat(27)}=`)],
    ["another source", next.replace(/.*resolved.*\n/, "")],
    ["another source", next.replace("1.3.0.tgz", "1.3.0-evil.tgz")],
  ])("is in doubt for %s", (note, after) => {
    expect(doubtOf(diffOf(path, old, after))).toContain(note);
  });

  it("is in doubt for another owner on the same host, or another spelling of a name", () => {
    const at = (version, owner) => npm(alpha(version, { host: `https://feeds.invalid/${owner}` }));
    expect(doubtOf(diffOf(path, at("1.2.0", "us"), at("1.3.0", "us")))).toBeUndefined();
    expect(doubtOf(diffOf(path, at("1.2.0", "us"), at("1.3.0", "them")))).toContain("source");
    const dotted = (version) => npm({ name: "a.b", version });
    const respelt = dotted("1.3.0").replace("a.b/-/a.b", "a-b/-/a-b");
    expect(doubtOf(diffOf(path, dotted("1.2.0"), respelt))).toContain("source");
  });

  it("is in doubt when a dependency is pointed at an older release", () => {
    const using = (version) =>
      `      alpha:\n        specifier: '*'\n        version: ${version}\n`;
    expect(doubtOf(diffOf("pnpm-lock.yaml", using("1.2.0"), using("1.3.0")))).toBeUndefined();
    expect(doubtOf(diffOf("pnpm-lock.yaml", using("1.2.0"), using("1.1.0")))).toBe("a downgrade");
  });

  it("is in doubt when it leaves a private registry that only its old line names", () => {
    const [lockfile, bun] = LOCKFILES.bun;
    const hosted = bun(alpha("1.2.0", { host: "https://feeds.invalid" }));
    expect(doubtOf(diffOf(lockfile, hosted, bun(alpha("1.3.0"))))).toContain("downloaded from");
  });

  it.each([
    ['"url": "https://evil.invalid/a.zip",', /^ {16}"shasum".*\n/m],
    [String.raw`"type": "composer\u002dplugin",`, /^ {12}"dist".*\n/m],
  ])("is in doubt for Composer's %s at the indent of a funding page", async (line, place) => {
    const [lockfile, composer] = LOCKFILES.composer;
    const move = (from, text) => diffOf(lockfile, composer(alpha(from)), text);
    const text = composer(alpha("1.3.0")).replace(place, `${" ".repeat(20)}${line}\n$&`);
    const twin = move("1.2.0", text);
    expect(readLockfile(parseDiff(twin).files[0]).isUnderstood).toBe(false);
    expect(condenseLockfiles(twin)).toBe(twin);
    const { tier } = await decisionAfter([move("1.1.0", composer(alpha("1.2.0")))], twin);
    expect(tier).not.toBe("skeleton");
  });

  it("is in doubt when the same version downloads a commit that only starts alike", () => {
    const [lockfile, composer] = LOCKFILES.composer;
    const before = composer(alpha("1.2.0"));
    const after = before.replace(/(zipball\/\w{7})\w{33}/, `$1${"f".repeat(33)}`);
    const whole = (text, sign) => text.trimEnd().replace(/^/gm, sign);
    const diff = `--- a/${lockfile}\n+++ b/${lockfile}\n@@ -1 +1 @@\n${whole(before, "-")}\n${whole(after, "+")}\n`;
    expect(doubtOf(diff)).toContain("another source");
  });

  it("is in doubt when Pipenv's checksums go, and the hunk stops short of the version", () => {
    const entry = (hashes) =>
      `        "alpha": {\n            "hashes": [\n${hashes}            ],\n            "index": "pypi",\n            "markers": "os_name == 'nt'",\n            "version": "==1.2.0"\n`;
    const hash = `                "sha256:${"a".repeat(64)}"\n`;
    const diff = diffOf("Pipfile.lock", entry(hash), entry(""));
    expect(doubtOf(diff)).toBeDefined();
    expect(readLockfile(parseDiff(diff).files[0]).isUnderstood).toBe(false);
  });

  it.each([
    ["composer.lock", '    "minimum-stability": "stable",', '    "minimum-stability": "dev",'],
    ["composer.lock", '    "prefer-lowest": false,', '    "prefer-lowest": true,'],
    ["Pipfile.lock", '            "python_version": "3.12"', '            "python_version": "2.7"'],
    ["Gemfile.lock", "BUNDLED WITH\n  4.0.1", "BUNDLED WITH\n  4.0.2"],
    ["bun.lock", '  "dependencies": {', '  "overrides": {'],
    ["pnpm-lock.yaml", "pnpmfileChecksum: abc", "pnpmfileChecksum: def"],
  ])("is in doubt for a setting of %s: %j", (lockfile, before, after) => {
    expect(doubtOf(diffOf(lockfile, `${before}\n`, `${after}\n`))).toBe("a changed setting");
  });

  it("is code when it has another checksum than the remembered one for a version", async () => {
    const twin = diffOf(path, old, npm(alpha("1.3.0", { content: "tampered" })));
    const { tier, why } = await decisionAfter([diffOf(path, old, next)], twin);
    expect([tier, why]).toEqual(["pattern", expect.stringContaining("under the same version")]);
  });

  it("does not excuse a first bump in the manifest, or code beside it", async () => {
    const past = bump("1.0", "1.1") + diffOf(path, npm(alpha("1.1.0")), old);
    for (const other of [bump("1.0", "1.1", "trio"), diffOf("app.py", "a = 1\n", "a = 2\n")]) {
      const { tier } = await decisionAfter([past], other + diffOf(path, old, next));
      expect(tier).not.toBe("skeleton");
    }
  });

  it.each(["", `diff --git a/${path} b/${path}\nindex 1a2b3c4..5d6e7f8 100644\n`])(
    "is condensed to its moves, and nothing around it is lost",
    (header) => {
      const many = (version) =>
        Array.from({ length: 150 }, (_, n) => npm({ name: `p${n}`, version })).join("");
      const lockfile = header + diffOf(path, many("1.2.0"), many("1.3.0").trimEnd());
      const [before, after] = [`Review this.\n${bump("1.0", "1.1")}`, "\nThanks!\n"];
      const condensed = condenseLockfiles(before + lockfile + after);
      expect(condensed).toContain(`${before}${header}--- a/${path}\n+++ b/${path}\n(Its lines`);
      expect(condensed).toMatch(/p0 1\.2\.0 → 1\.3\.0, .* and 120 more\.\)\n\nThanks!\n$/);
      expect(condensed.length).toBeLessThan(1200);
    },
  );

  it("still shows a removed package, a deprecation and another licence when condensed", () => {
    const noted = next.replace(
      / *"integrity".*\n/,
      '$&      "deprecated": "Unsafe",\n      "license": "SSPL-1.0",\n',
    );
    const condensed = condenseLockfiles(
      diffOf(path, old + npm({ name: "beta", version: "1.0.0" }), noted),
    );
    expect(condensed).toMatch(/Moved: alpha.*Removed: beta.*"Unsafe".*"SSPL-1.0"/s);
    expect(condenseLockfiles(diffOf(path, old, next))).not.toMatch(/Removed|Among/);
  });

  it("is not condensed where it is only lines of another file", () => {
    const hunk = diffOf(path, old, next).replace(/^.*\n.*\n/, "");
    const diff = `--- a/app.js\n+++ b/app.js\n@@ -1,2 +1,2 @@\n--- a/${path}\n+++ b/${path}\n     },\n${hunk.replaceAll(/(?<=[-+])1,/g, "20,")}`;
    expect(parseDiff(diff).files).toMatchObject([{ path: "app.js" }]);
    expect(condenseLockfiles(diff)).toBe(diff);
  });
});
