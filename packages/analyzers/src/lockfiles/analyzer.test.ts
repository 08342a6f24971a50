import { parseDiff } from "@revtrace/core";
import { diffOf } from "@revtrace/testkit";
import { LOCKFILES, type LockedPackage as Package } from "@revtrace/testkit/internal";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { lockfileAnalyzer } from "./analyzer.ts";

const { npm, berry, go } = Object.fromEntries(
  Object.entries(LOCKFILES).map(([name, [, write]]) => [name, write]),
);
const tarball = (p: Package) => /"resolved": "(.*)"/.exec(npm(p))[1];
const integrity = (p: Package) => /"integrity": "(.*)"/.exec(npm(p))[1];
const formatsOf = (names: string) => names.split(" ").map((name) => LOCKFILES[name]);
const WITH_HOSTS = formatsOf("npm pnpm yarn berry bun cargo uv");
const WITH_CHECKSUMS = [...WITH_HOSTS, ...formatsOf("poetry go nuget bundlerChecksum")];

async function review(path: string, before: string, after: string) {
  const { files } = parseDiff(diffOf({ [path]: before }, { [path]: after }));
  const { diagnostics, notes } = await lockfileAnalyzer.analyze(files, undefined);
  return {
    covered: lockfileAnalyzer.covers?.(files[0]),
    patterns: diagnostics.map(({ pattern }) => pattern),
    note: notes[0]?.text,
    diagnostics,
  };
}

const A = { name: "alpha", version: "1.2.3" };
const B = { name: "beta", version: "2.0.0" };
const MIRROR = "https://mirror.invalid";

describe.each(Object.values(LOCKFILES))("%s", (path, entry) => {
  const write = (...packages: Package[]) => packages.map((p) => entry(p)).join("");

  test("lists what was added, removed and moved", async () => {
    const [c, d, e] = ["gamma", "delta", "eps"].map((name) => ({ name, version: "1.9.0" }));
    const result = await review(
      path,
      write(A, B, c, d),
      write(
        { ...A, version: "2.0.0" },
        { ...B, version: "1.0.0" },
        { ...c, version: "1.10.0" },
        { ...e, version: "1.9.1" },
      ),
    );
    expect(result).toMatchObject({ covered: true, patterns: [] });
    expect(result.note?.replace(/ (?:v(?=\d)|acme\/|com\.acme:)/g, " ").split("\n")).toEqual([
      "Major jumps and downgrades: alpha 1.2.3 → 2.0.0 (major), beta 2.0.0 → 1.0.0 (downgrade)",
      "Added: eps 1.9.1",
      "Removed: delta 1.9.0",
      "Moved: gamma 1.9.0 → 1.10.0",
    ]);
  });

  test.runIf(WITH_CHECKSUMS.some(([, other]) => other === entry))(
    "reports a new checksum under the same version",
    async () => {
      const result = await review(path, write(A, B), write(A, { ...B, content: "other" }));
      expect(result).toMatchObject({ covered: true, patterns: ["dependency_checksum_changed"] });
    },
  );

  test("leaves the file to a model when a line is not the package manager's", async () => {
    const after = `${write(A, B)}require("child_process").exec(process.env.X)\n`;
    expect((await review(path, write(A), after)).covered).toBe(false);
  });
});

describe.each(WITH_HOSTS)("a host in %s", (path, entry) => {
  test("is reported when it changes, with the version or without", async () => {
    for (const version of [A.version, "1.2.4"]) {
      const { diagnostics } = await review(path, entry(A), entry({ ...A, version, host: MIRROR }));
      expect(diagnostics).toMatchObject([{ pattern: "dependency_host_changed", severity: "high" }]);
      expect(diagnostics[0].title).toContain("mirror.invalid");
    }
  });

  test("is reported when it is unusual for a new package", async () => {
    const { patterns } = await review(path, entry(A), entry(A) + entry({ ...B, host: MIRROR }));
    expect(patterns).toEqual(["dependency_unusual_source"]);
  });

  test("is not reported when the package already came from it", async () => {
    const mirrored = { ...A, host: MIRROR };
    const result = await review(path, entry(mirrored), entry({ ...mirrored, version: "1.2.4" }));
    expect(result).toMatchObject({ covered: true, patterns: [] });
    expect(result.note).toContain("1.2.3 → 1.2.4");
  });
});

describe("an npm lockfile", () => {
  const change = (after: string, before = npm(A)) => review("package-lock.json", before, after);

  test.each([
    ["http://registry.npmjs.org/beta/-/beta-2.0.0.tgz", "http://registry.npmjs.org"],
    ["https://registry.npmjs.org@mirror.invalid/beta.tgz", "mirror.invalid"],
    ["https://registry.npmjs.org.mirror.invalid/beta.tgz", "registry.npmjs.org.mirror.invalid"],
    [`git+ssh://git@github.com/some/fork.git#${"a".repeat(40)}`, "github.com/some/fork"],
  ])("names who serves %s", async (url, origin) => {
    const { diagnostics } = await change(npm(A) + npm(B).replace(tarball(B), url));
    expect(diagnostics).toMatchObject([
      { title: `A new dependency is downloaded from ${origin}`, line: 14, side: "new" },
    ]);
  });

  test("takes npm's and Yarn's registries for one", async () => {
    const { patterns } = await change(npm({ ...A, host: "https://registry.yarnpkg.com" }));
    expect(patterns).toEqual([]);
    expect((await change(npm({ ...A, host: MIRROR }))).patterns).toEqual([
      "dependency_host_changed",
    ]);
  });

  test("reports an address of another package or version, even under a new alias", async () => {
    const swapped = npm(A).replace(tarball(A), tarball({ ...A, name: "evil" }));
    for (const after of [
      swapped,
      swapped.replace('      "version"', '      "name": "evil",\n      "version"'),
      npm(A).replace(tarball(A), tarball({ ...A, version: "0.0.1" })),
    ]) {
      expect((await change(after)).patterns).toEqual(["dependency_substituted"]);
    }
  });

  test("does not cover a second address at the foot of an entry", async () => {
    const after = npm(A).replace('"optional"', `"resolved": "${tarball(B)}",\n      "optional"`);
    expect((await change(after)).covered).toBe(false);
  });

  test("reports a checksum that is dropped or weakened, but not one that is strengthened", async () => {
    const weak = npm(A).replace(integrity(A), `sha1-${"A".repeat(27)}=`);
    expect((await change(weak)).patterns).toEqual(["dependency_checksum_changed"]);
    expect((await change(npm(A), weak)).patterns).toEqual([]);
    expect((await change(npm(A).replace(/.*integrity.*\n/, ""))).diagnostics).toMatchObject([
      { pattern: "dependency_checksum_removed", side: "old", line: 4 },
    ]);
  });

  test("notes a new install script", async () => {
    const { note } = await change(npm(A).replace('"license": "MIT"', '"hasInstallScript": true'));
    expect(note).toBe("With a new install script: alpha");
  });

  test("keeps its note and its findings short for thousands of packages", async () => {
    const many = Array.from({ length: 2000 }, (_, i) => npm({ ...A, name: `p${i}`, host: MIRROR }));
    const { note, diagnostics } = await change(npm(A) + many.join(""));
    expect(note).toMatch(/^Added: .{100,600} and 1970 more$/);
    expect(diagnostics).toHaveLength(1);
  });
});

test("ties a Berry checksum to a version that changed several hunks above", async () => {
  const dependencies = (range: string) =>
    Array.from({ length: 24 }, (_, i) => `d${i}: "npm:${i === 12 ? range : "*"}"`);
  const before = berry(A, dependencies("^1"));
  const bumped = await review(
    "yarn.lock",
    before,
    berry({ ...A, version: "1.3.0" }, dependencies("^2")),
  );
  expect(bumped).toMatchObject({ covered: true, patterns: [] });
  const swapped = await review(
    "yarn.lock",
    before,
    berry({ ...A, content: "x" }, dependencies("^2")),
  );
  expect(swapped.patterns).toEqual(["dependency_checksum_changed"]);
});

test("reads a new major version of a Go module as a move", async () => {
  const { note } = await review("go.sum", go(A), go({ name: "alpha/v2", version: "2.0.0" }));
  expect(note).toContain("alpha v1.2.3 → v2.0.0 (major)");
});

describe("a Composer lockfile", () => {
  const [path, write] = LOCKFILES.composer;
  const next = write({ ...A, version: "1.3.0" });

  test.each([
    ["another repository", next.replace("repos/acme/", "repos/fork/"), "dependency_host_changed"],
    ["another commit", next.replace(/(?<=zipball\/)\w{4}/, "0000"), "dependency_substituted"],
  ])("reports an archive of %s", async (_, after, pattern) => {
    expect((await review(path, write(A), after)).patterns).toEqual([pattern]);
  });

  test("leaves a new commit to a model when the hunk doesn't say whose it is", async () => {
    expect((await review(path, write(A), write({ ...A, content: "x" }))).covered).toBe(false);
  });
});

test("leaves a gem that moves to another source to a model", async () => {
  const [path, write] = LOCKFILES.bundler;
  const sources = (own, others) =>
    `GEM\n  remote: https://gems.invalid/\n  specs:\n${own}\nGEM\n  remote: https://rubygems.org/\n  specs:\n${others}`;
  const [old, bumped] = ["    alpha (1.0.0)\n", "    alpha (1.1.0)\n"];
  const before = sources(old, write(B));
  expect((await review(path, before, sources(bumped, write(B)))).covered).toBe(true);
  expect((await review(path, before, sources("", bumped + write(B)))).covered).toBe(false);
});

test("leaves a Pipenv package to a model unless a new version is in sight", async () => {
  const [path, write] = LOCKFILES.pipenv;
  expect((await review(path, write(A), write({ ...A, name: "alphaa" }))).covered).toBe(false);
  // A release may gain a wheel later, so a further hash is no finding.
  const grown = write(A).replace('"sha256', `"sha256:${"0".repeat(64)}",\n                "sha256`);
  for (const after of [grown, write({ ...A, content: "other" })]) {
    expect(await review(path, write(A), after)).toMatchObject({ covered: false, patterns: [] });
  }
});

test("leaves a package that Bun newly trusts with scripts to a model", async () => {
  const trusting = (...names) =>
    `  "trustedDependencies": [\n${names.map((name) => `    "${name}",\n`).join("")}  ],\n`;
  expect((await review("bun.lock", trusting("a"), trusting("a", "b"))).covered).toBe(false);
});

describe("covers", () => {
  const [file] = parseDiff(diffOf({ "go.sum": go(A) }, { "go.sum": go(A) + go(B) })).files;

  test.each([
    { path: "not-go.sum" },
    { previousPath: "run.sh" },
    { newMode: "100755" },
    { newMode: "120000" },
    { binary: true, hunks: [] },
  ])("nothing that is only dressed as a lockfile: %o", (difference) => {
    expect(lockfileAnalyzer.covers?.(file)).toBe(true);
    expect(lockfileAnalyzer.covers?.({ ...file, ...difference })).toBe(false);
  });

  test("no line with a command after it", async () => {
    const formats = Object.values(LOCKFILES);
    const lines = formats.flatMap(([path, entry]) =>
      entry(A)
        .split("\n")
        .map((text) => ({ path, text })),
    );
    for (const [path, entry] of formats) {
      expect((await review(path, entry(A), entry(A) + entry(B))).covered).toBe(true);
    }
    const commands = fc.constantFrom(" $(run x)", "; run(x)", " `run`", "\rrun(x)", " && run 'x';");
    await fc.assert(
      fc.property(fc.constantFrom(...lines), commands, ({ path, text }, command) => {
        const line = { kind: "added" as const, text: text + command, oldLine: null, newLine: 1 };
        const hunks = [{ section: "", oldStart: 1, newStart: 1, lines: [line] }];
        expect(lockfileAnalyzer.covers?.({ ...file, path, hunks })).toBe(false);
      }),
      { seed: 1, numRuns: 1000 },
    );
  });
});
