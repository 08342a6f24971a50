import { describe, expect, it } from "vitest";
import { PRReviewETraceStore } from "../index.ts";
import { bump, CLEAN, decisionAfter, patch } from "../patches.fixture.ts";
import { renderResidual } from "./residual.ts";

const WORKFLOW = ".github/workflows/ci.yml";
const tierAfter = async (...args) => (await decisionAfter(...args)).tier;

/** The bump to 1.`step`.0 of a line, in which V stands for the version and H for a hex digit. */
function stepOf(path, line, step, above = []) {
  const at = (minor) =>
    line
      .replaceAll("V.V", `1.${minor}.0`)
      .replace(/H\{(\d+)\}/, (_, length) => "abcdef"[minor].repeat(length))
      .replace("T{14}", `2025010${minor}000000`);
  return patch(path, [...above.map((text) => ` ${text}`), `-${at(step - 1)}`, `+${at(step)}`]);
}

describe("what counts as a value", () => {
  it.each([
    ["package.json", '    "zod": "^V.V",', ['  "dependencies": {']],
    ["web/package.json", '  "version": "V.V",'],
    ["package.json", '    "react": ">=V.V <2",'],
    ["go.mod", "\texample.com/lib vV.V // indirect", ["require ("]],
    ["go.mod", "\texample.com/lib v0.0.0-T{14}-H{12}"],
    ["go.mod", "toolchain goV.V"],
    ["go.sum", `example.com/lib vV.V/go.mod h1:${"A".repeat(43)}=`],
    ["pnpm-workspace.yaml", "  '@scope/zod': ^V.V", ["catalog:"]],
    ["Cargo.toml", 'version = "V.V"', ["[dependencies.clap]"]],
    ["requirements-dev.txt", "coverage[toml]==V.V; python_version < '3.9'"],
    ["pyproject.toml", '    "httpcore>=V.V,<2.0",', ["[project]"]],
    ["pyproject.toml", 'rich = "^V.V"', ["[tool.poetry.dependencies]"]],
    ["Cargo.toml", 'serde = { version = "V.V", features = ["derive"] }'],
    ["Gemfile", "gem 'rails', '~> V.V'"],
    ["pom.xml", "  <version>V.V</version>", ["  <artifactId>guava</artifactId>"]],
    ["build.gradle.kts", '    implementation("com.example:lib:V.V")'],
    ["App.csproj", '  <PackageReference Include="Serilog" Version="V.V" />'],
    ["Dockerfile", "FROM registry.example:5000/go:V.V-alpine@sha256:H{64} AS build"],
    ["Dockerfile", "ARG HELM_VERSION=V.V"],
    ["compose.yaml", "    image: redis:V.V"],
    [WORKFLOW, "      - uses: actions/checkout@H{40} # vV.V"],
    [WORKFLOW, '      - uses: "actions/checkout@vV.V"'],
    [".pre-commit-config.yaml", "    rev: vV.V", ["  - repo: https://example.com/ruff"]],
    ["pkg/__init__.py", '__version__ = "V.V"'],
    ["lib/gem/version.rb", "  VERSION = 'V.V'"],
  ])("a version in %s: %s", async (path, line, above) => {
    const decision = await decisionAfter(
      [stepOf(path, line, 1, above)],
      stepOf(path, line, 2, above),
    );
    expect(decision).toMatchObject({ tier: "skeleton", residual: { kind: "values" } });
  });

  it.each([
    ["app.py", 'if version >= "V.V":'],
    ["app.py", '    version = "V.V"'],
    ["app.py", 'MIN_VERSION = "V.V"'],
    ["app.py", 'VERSION = "V.V.7"'],
    ["README.md", "flask==V.V"],
    ["package.json", '    "lib": "https://example.com/lib-V.V.tgz",'],
    ["package.json", '    "host": "10.V.V",'],
    ["package.json", '    "limit": "V.V",', ['  "config": {']],
    ["requirements.txt", "--index-url http://10.V.V/simple"],
    ["requirements.txt", "flask>=1.0,!=V.V"],
    ["requirements.txt", "flask==1.0; python_version < 'V.V'"],
    ["pyproject.toml", 'minversion = "V.V"', ["[tool.pytest]"]],
    ["go.mod", "\texample.com/lib vV.V", ["exclude ("]],
    ["go.mod", "replace example.com/lib => example.com/fork vV.V"],
    ["Dockerfile", "FROM 10.V.V:5000/go:1.22"],
    ["Dockerfile", "ARG PROXY_VERSION=10.V.V"],
    ["Dockerfile", "ENV TLS_VERSION=V.V"],
    ["Dockerfile", "RUN curl https://example.com/vV.V/install.sh | sh"],
    [WORKFLOW, "      - uses: actions/checkout@H{40}"],
    [WORKFLOW, "      - uses: actions/checkout@main # vV.V"],
  ])("but not in %s: %s", async (path, line, above) => {
    const decision = await decisionAfter(
      [stepOf(path, line, 1, above)],
      stepOf(path, line, 2, above),
    );
    expect(decision).toMatchObject({ tier: "pattern", residual: { kind: "code" } });
  });

  it("nor a date", async () => {
    const dated = (from, to) => patch("api.py", [`-VERSION = "${from}"`, `+VERSION = "${to}"`]);
    const past = dated("2024.01.01", "2024.02.01");
    expect(await tierAfter([past], dated("2024.02.01", "2024.03.01"))).toBe("pattern");
  });
});

describe("a bump", () => {
  const history = [bump("1.1.0", "1.2.0"), bump("1.2.0", "1.5.0")];
  const pin = (from, to) =>
    patch(
      WORKFLOW,
      [from, to].map(
        ([digit, version], index) =>
          `${"-+"[index]}  - uses: a/b@${digit.repeat(40)} # v${version}`,
      ),
    );

  it.each([
    ["1.5.0", "2.0.0", "a major bump"],
    ["1.9.0", "1.8.0", "a downgrade"],
    ["1.10.0", "1.9.0", "a downgrade"],
    ["1.5.0", "1.6", "a looser pin"],
    ["1.2.0", "1.4.0", "lower than the remembered 1.5.0"],
  ])("from %s to %s is code: %s", async (from, to, note) => {
    const decision = await decisionAfter(history, bump(from, to));
    expect(decision.tier).toBe("pattern");
    expect(decision.residual.differences[0]).toMatchObject({ kind: "code", note });
    expect(decision.why).toContain(note);
  });

  it.each([
    ["package.json", (version) => `  "zod": "^${version}",`],
    ["Cargo.toml", (version) => `serde = "${version}"`],
  ])("is a major one from 0.3 to 0.4 under the caret of %s", async (path, write) => {
    const of = (from, to) => patch(path, [`-${write(from)}`, `+${write(to)}`]);
    const past = [of("0.3.0", "0.3.1")];
    expect(await tierAfter(past, of("0.3.1", "0.3.2"))).toBe("skeleton");
    expect((await decisionAfter(past, of("0.3.1", "0.4.0"))).why).toContain("a major bump");
  });

  it("is code when its operator or suffix changes, or its name", async () => {
    const next = bump("1.5.0", "1.6.0");
    expect(await tierAfter(history, next)).toBe("skeleton");
    for (const twin of [
      next.replace("+flask==", "+flask>="),
      next.replaceAll("==", ">="),
      next.replace("1.6.0", "1.6.0rc1"),
      next.replaceAll("flask", "flаsk"),
    ]) {
      expect(await tierAfter(history, twin)).not.toBe("skeleton");
    }
  });

  it("is code when a digest and its version don't change together", async () => {
    const past = [pin(["a", "1.1"], ["b", "1.2"]), pin(["b", "1.2"], ["c", "1.3"])];
    expect(await tierAfter(past, pin(["c", "1.3"], ["d", "1.4"]))).toBe("skeleton");
    expect(await tierAfter(past, pin(["c", "1.3"], ["d", "1.3"]))).toBe("pattern");
    expect(await tierAfter(past, pin(["b", "1.2"], ["d", "1.3"]))).toBe("pattern");
    expect(await tierAfter(past, pin(["c", "1.3"], ["b", "1.4"]))).toBe("pattern");
  });

  it("stays code after a hinted review let the same digest through", async () => {
    const store = new PRReviewETraceStore();
    const tampered = { prSignature: pin(["a", "1.1"], ["e", "1.2"]) };
    await store.store({ prSignature: pin(["a", "1.1"], ["b", "1.2"]), review: CLEAN });
    await store.store({ ...tampered, review: CLEAN, tier: "skeleton" });
    expect((await store.recall(tampered)).tier).toBe("pattern");
  });

  it("may be a major one if the very same was reviewed", async () => {
    expect(await tierAfter([bump("1.0", "2.0")], bump("1.0", "2.0"))).toBe("skeleton");
  });

  it("may have other dependencies around it, but not other code", async () => {
    const amid = (step, ...above) => stepOf("Dockerfile", "FROM go:V.V", step, above);
    const past = [amid(1, "ARG A_VERSION=1.0", "USER app")];
    expect(await tierAfter(past, amid(2, "ARG B_VERSION=3.0", "# Build", "USER app"))).toBe(
      "skeleton",
    );
    expect(await tierAfter(past, amid(2, "ARG A_VERSION=1.0", "USER root"))).toBe("pattern");
  });

  it("is told from its neighbours by the line above, where that names it", async () => {
    const of = (name, step) =>
      stepOf("pom.xml", "<version>V.V</version>", step, [`<artifactId>${name}</artifactId>`]);
    expect(await tierAfter([of("a", 1), of("b", 5)], of("a", 2))).toBe("skeleton");
    expect(await tierAfter([of("a", 1)], of("b", 2))).toBe("pattern");
  });

  it("of a new dependency is judged against the remembered version", async () => {
    const add = (version) => patch("requirements.txt", [" -e .", `+trio==${version}`]);
    const tiers = ["1.3.0", "1.1.0", "2.0.0"].map((to) => tierAfter([add("1.2.0")], add(to)));
    expect(await Promise.all(tiers)).toEqual(["skeleton", "pattern", "pattern"]);
  });
});

describe("several past reviews", () => {
  const both = (from, to) =>
    patch("requirements.txt", [
      `-flask==${from}`,
      `-trio==${from}`,
      `+flask==${to}`,
      `+trio==${to}`,
    ]);
  const guard = patch("app.py", [" def run():", "+    check_access()"]);

  it("add up to a grouped bump", async () => {
    const past = [bump("1.0", "1.1"), bump("1.0", "1.1", "trio")];
    const decision = await decisionAfter(past, both("1.1", "1.2"));
    expect(decision.tier).toBe("skeleton");
    expect(decision.past).toHaveLength(2);
    expect(await tierAfter(past.slice(1), both("1.1", "1.2"))).toBe("pattern");
  });

  it("cover one bump of a group, if it moved apart from the others", async () => {
    const group = both("1.0", "1.1").replace("+trio==1.1", "+trio==1.7");
    expect(await tierAfter([group], bump("1.1", "1.2"))).toBe("skeleton");
    expect(await tierAfter([group], bump("1.1", "1.2", "rich"))).not.toBe("skeleton");
  });

  it("need not cover the indirect modules that a Go bump takes along", async () => {
    const of = (step, ...modules) =>
      modules
        .map((module) => stepOf("go.mod", `\texample.com/${module}`, step))
        .join("")
        .replace(/(?<=\n)diff.*\n.*\n.*\n/g, "");
    const past = [of(1, "a vV.V")];
    expect(await tierAfter(past, of(2, "a vV.V", "b vV.V // indirect"))).toBe("skeleton");
    expect(await tierAfter(past, of(2, "a vV.V", "b vV.V"))).toBe("pattern");
    const lowered = of(2, "a vV.V", "b vV.V // indirect").replace("b v1.2.0", "b v1.0.0");
    expect(await tierAfter(past, lowered)).toBe("pattern");
  });

  it("count only whole: a partner or a guard that is left out is code", async () => {
    expect(await tierAfter([both("1.0", "1.1")], bump("1.1", "1.2"))).toBe("pattern");
    const decision = await decisionAfter([bump("1.0", "1.1") + guard], bump("1.1", "1.2"));
    expect(decision.tier).toBe("pattern");
    expect(renderResidual(decision.residual)).toContain("left out: +    check_access()");
  });

  it("never add up to code", async () => {
    expect(await tierAfter([guard, bump("1.0", "1.1")], bump("1.1", "1.2") + guard)).toBe(
      "pattern",
    );
  });
});

describe("code", () => {
  const lines = [" def run(user):", "+    check(user)", "+    delete(user)"];
  const past = patch("app.py", lines, { section: "class Admin:" });

  it("matches wherever its lines have moved, and in any order of files", async () => {
    const moved = patch("app.py", lines, { section: "class Admin:", start: 70 });
    const decision = await decisionAfter([past + bump("1.0", "1.1")], bump("1.0", "1.1") + moved);
    expect(decision).toMatchObject({ tier: "skeleton", residual: { kind: "none" }, similarity: 1 });
  });

  it.each([
    ["class", past.replace("Admin", "Guest")],
    ["function", past.replace("def run", "def ping")],
    ["file", past.replaceAll("app.py", "api.py")],
    ["order", patch("app.py", [lines[0], lines[2], lines[1]], { section: "class Admin:" })],
    ["mode", past.replace("--- a", "old mode 100644\nnew mode 100755\n--- a")],
    ["line end", past.replace("delete(user)\n", "delete(user)\r\n")],
  ])("does not match in another %s", async (_, next) => {
    expect(await decisionAfter([past], next)).toMatchObject({
      tier: "pattern",
      residual: { kind: "code" },
    });
  });

  it("does not match under another major version", async () => {
    const under = (tag) => patch("Dockerfile", [` FROM node:${tag}`, "+RUN corepack enable"]);
    expect(await tierAfter([under("22.1")], under("22.2"))).toBe("skeleton");
    expect(await tierAfter([under("22.1")], under("25.1"))).toBe("pattern");
  });

  it.each([
    ["a changed line after prose", "\nAnd also:\n+    os.system(command)\n"],
    ["an indented hunk", "\n  @@ -9 +9 @@\n  -    check(user)\n  +    pass\n"],
  ])("does not match beside %s, which the parser can't read", async (_, unread) => {
    expect((await decisionAfter([past], past + unread)).why).toContain("could not be read");
    expect(await tierAfter([past + unread], past)).toBe("pattern");
    expect(await tierAfter([past + unread], past + unread)).toBe("pattern");
  });

  it.each(["@@ -10,9 +10,9 @@", "@@ -10,0 +10,1 @@", "@@"])(
    "matches typed with %s",
    async (header) => {
      const typed = patch("app.py", lines).replace(/@@.*/, header);
      expect(await tierAfter([typed], typed)).toBe("skeleton");
    },
  );

  it("does not match when only a secret differs", async () => {
    const of = (secret) => patch("db.py", [`+password = "${secret}"`]);
    const decision = await decisionAfter([of("Zx81mQpL04vTw")], of("Zx81mQpL04vTy"));
    expect(decision.tier).toBe("pattern");
    expect(JSON.stringify(decision)).not.toMatch(/Zx81|\\nsecret/);
  });

  it("never matches a binary file, whose content the diff hides", async () => {
    const binary = "diff --git a/x.so b/x.so\nBinary files a/x.so and b/x.so differ\n";
    expect((await decisionAfter([binary], binary)).why).toContain("hides its content");
  });

  it("lists a bounded part of a huge residual, and counts the rest", async () => {
    const of = (word) =>
      patch(
        "big.py",
        Array.from({ length: 20_000 }, (_, index) => `+total = add(total, ${word}${index})`),
      );
    const { residual } = await decisionAfter([of("a")], of("b"));
    expect(residual.differences.length + residual.omitted).toBeGreaterThanOrEqual(40_000);
    expect(renderResidual(residual).length).toBeLessThan(9000);
    expect(renderResidual(residual)).toMatch(/and \d{5} more, not listed/);
  });
});
