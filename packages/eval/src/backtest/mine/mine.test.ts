import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { wordError } from "@revtrace/core";
import { createTempRepository, type TempRepository } from "@revtrace/testkit";
import { describe, expect, it } from "vitest";
import { MinedHistory } from "./candidate.ts";
import {
  BUGGY,
  cart,
  lines,
  MENDED,
  minePairs,
  open,
  SOUND,
  startHistory,
} from "./history.fixture.ts";
import { mineHistory } from "./mine.ts";

const CART = "src/cart.js";
const mine = async (repo: TempRepository) => mineHistory(await open(repo.path));
const tip = (repo: TempRepository) => repo.git("rev-parse", "HEAD").trim();

function merge(repo: TempRepository, branch: string, message: string) {
  repo.git("checkout", "-q", "main");
  repo.git("merge", "-q", "--no-ff", "-m", message, branch);
  return tip(repo);
}

/** Writes a commit of the index as it is, with any time and any bytes. */
function commitRaw(
  repo: TempRepository,
  date: string,
  message: Buffer,
  header = "",
  written = date,
) {
  repo.git("add", "--all");
  const sign = (day: string) => `A <a@example.com> ${Date.parse(day) / 1000} +0000`;
  const top = `tree ${repo.git("write-tree")}parent ${tip(repo)}\nauthor ${sign(written)}\ncommitter ${sign(date)}\n${header}\n`;
  writeFileSync(join(repo.path, ".git/next"), Buffer.concat([Buffer.from(top), message]));
  repo.git("update-ref", "HEAD", repo.git("hash-object", "-w", "-t", "commit", ".git/next").trim());
  return tip(repo);
}

describe("tracing a fix", () => {
  it("blames the lines that it replaces, and lists the changes that no fix touched", async () => {
    const repo = startHistory();
    const base = tip(repo);
    const head = repo.commit("Skip the header (#4)", { [CART]: BUGGY });
    const clean = repo.commit("Add tax", { "src/tax.js": "export const tax = 0.2;\n" });
    repo.commit("Describe it", { "README.md": "A cart\n" });
    const fix = repo.commit("Fix the total (#9)", { [CART]: MENDED });

    const mined = MinedHistory.parse(await mine(repo));

    const blamed = [{ path: CART, startLine: 3, endLine: 3 }];
    expect(mined.candidates).toMatchObject([
      { base, head, pr: 4, subject: "Skip the header", fix, fixPr: 9, tracedBy: ["blame"], blamed },
    ]);
    expect(mined.untouched.map((change) => change.head).sort()).toEqual([clean, fix].sort());
  });

  it("blames the lines around an insertion, and the removal of a line that it restores", async () => {
    const repo = startHistory({ "a.js": lines("open();", "checkAccess(user);", "read();") });
    const remover = repo.commit("Simplify", { "a.js": lines("open();", "read();") });
    const writer = repo.commit("Add a cart", { [CART]: SOUND });
    const restore = repo.commit("Fix access", {
      "a.js": lines("open();", "checkAccess(user);", "read();"),
    });
    const guard = repo.commit("Fix a crash", {
      [CART]: cart("if (!prices) return 0;\n  return sumAll(prices, 0);"),
    });

    expect((await minePairs(repo)).sort()).toEqual(
      [
        [remover, restore],
        [writer, guard],
      ].sort(),
    );
  });

  it("follows a line through a rename, a move to another file and a formatter", async () => {
    const rest = lines("", "export const one = () => 1;", "export const two = () => 2;");
    const repo = startHistory({ [CART]: SOUND + rest });
    const head = repo.commit("Skip the header", { [CART]: BUGGY + rest });
    repo.commit("Call it a basket", { [CART]: null, "src/basket.js": BUGGY + rest });
    repo.commit("Split it", { "src/basket.js": rest, "src/sum.js": `const a = 1;\n${BUGGY}` });
    const wrapped = (start: number) =>
      `const a = 1\n${cart(`return sumAll(\n\tprices.slice(${start}),\n)`)}`;
    repo.commit("Use tabs", { "src/sum.js": wrapped(1) });
    const fix = repo.commit("Fix the total", { "src/sum.js": wrapped(0) });

    expect(await minePairs(repo)).toEqual([[head, fix]]);
  });

  it("takes a revert, but not the revert of a revert", async () => {
    const repo = startHistory();
    const head = repo.commit("Skip the header", { [CART]: BUGGY });
    repo.git("revert", "--no-edit", "HEAD");
    const fix = tip(repo);
    repo.git("revert", "--no-edit", "HEAD");

    const { candidates } = await mine(repo);

    expect(candidates.map((each) => [each.head, each.fix, each.tracedBy[0]])).toEqual([
      [head, fix, "revert"],
    ]);
  });

  it.each(["Regression from #4.", "Fixes: SHA", "It was introduced in\nSHA."])(
    "believes %j over the lines",
    async (body) => {
      const repo = startHistory();
      const head = repo.commit("Allow free items (#4)", {
        "src/price.js": "export const least = 0;\n",
      });
      repo.commit("Skip the header", { [CART]: BUGGY });
      const fix = repo.commit(`Count every item\n\n${body.replace("SHA", head.slice(0, 9))}`, {
        [CART]: MENDED,
      });

      expect(await minePairs(repo)).toEqual([[head, fix]]);
    },
  );

  it("blames no test, document, lockfile, import or comment", async () => {
    const version = (word: string) => ({
      "src/cart.test.js": `expect(${word});\n`,
      "docs/cart.md": `${word}\n`,
      "yarn.lock": `${word}@1:\n`,
      "src/a.js": lines(
        "import {",
        `  ${word},`,
        '} from "./b.js";',
        `// ${word}`,
        "",
        `run(); // ${word}`,
      ),
      "src/a.go": lines("import (", `\t"${word}"`, ")"),
      "src/a.rs": lines("fn a() {}", "mod tests {", `    fn ${word}() {}`, "}"),
    });
    const repo = startHistory();
    repo.commit("Add more", version("first"));
    repo.commit("Fix a bug", version("second"));

    const { candidates, warnings } = await mine(repo);

    expect(candidates).toEqual([]);
    expect(warnings).toEqual([expect.stringContaining("No fixes were found in 3 commits")]);
  });
});

describe("merged branches", () => {
  it("takes the whole pull request, without what was fixed before it merged", async () => {
    const repo = startHistory({ [CART]: SOUND, "src/tax.js": "tax(0);\n" });
    repo.git("checkout", "-qb", "topic");
    repo.commit("Skip the header", { [CART]: BUGGY, "src/tax.js": "tax(1);\n" });
    repo.git("checkout", "-q", "main");
    const base = repo.commit("Add a line", { [CART]: `start();\n\n\n${SOUND}` });
    repo.git("checkout", "-q", "topic");
    repo.git("merge", "-q", "--no-edit", "main");
    const head = repo.commit("Fix the tax", { "src/tax.js": "tax(2);\n" });
    merge(repo, "topic", "Merge pull request #7 from ann/topic\n\nRework the cart");
    const fix = repo.commit("Fix the total", { [CART]: `start();\n\n\n${MENDED}` });

    expect((await mine(repo)).candidates).toMatchObject([
      { base, head, fix, pr: 7, subject: "Rework the cart" },
    ]);
  });

  it("takes a release branch's commits one by one, and a copied fix once", async () => {
    const repo = startHistory();
    const head = repo.commit("Skip the header", { [CART]: BUGGY });
    repo.git("branch", "2.1");
    repo.commit("Fix the total", { [CART]: MENDED });
    repo.git("checkout", "-q", "2.1");
    repo.commit("[2.1] Fix the total", { [CART]: MENDED });
    const onBranch = repo.commit("Add tax", { "src/tax.js": "tax(1);\n" });
    repo.commit("Fix the tax", { "src/tax.js": "tax(2);\n" });
    merge(repo, "2.1", "Merge branch '2.1'");

    expect((await minePairs(repo)).map(([change]) => change).sort()).toEqual(
      [head, onBranch].sort(),
    );
  });

  it("leaves out a fix within a pull request that was rebased", async () => {
    const repo = startHistory();
    repo.commit("Skip the header (#4)", { [CART]: BUGGY });
    const fix = repo.commit("Fix the total (#4)", { [CART]: MENDED });

    // Alone, the first commit has a bug, so it would pass for noise.
    expect(await mineHistory(await open(repo.path))).toMatchObject({
      candidates: [],
      untouched: [{ head: fix }],
    });
  });

  it.each([
    ["2025-01-05", 0],
    ["2025-01-06", 1],
  ])(
    "without numbers, a rebased fix that lands on %s gives %i candidates",
    async (landed, count) => {
      const repo = startHistory();
      repo.write({ [CART]: BUGGY });
      commitRaw(repo, "2025-01-05", Buffer.from("Skip the header"), "", "2025-01-01");
      repo.write({ [CART]: MENDED });
      commitRaw(repo, landed, Buffer.from("Fix the total"), "", "2025-01-02");

      expect(await minePairs(repo)).toHaveLength(count);
    },
  );
});

describe("the history that is read", () => {
  it("keeps to head, since and last", async () => {
    const repo = startHistory();
    const [old, oldFix, recent, recentFix] = [
      ["2025-01-01", "Skip the header", { [CART]: BUGGY }] as const,
      ["2025-03-01", "Fix the total", { [CART]: MENDED }] as const,
      ["2025-04-01", "Add tax", { "src/tax.js": "tax(1);\n" }] as const,
      ["2025-05-01", "Fix the tax", { "src/tax.js": "tax(2);\n" }] as const,
    ].map(([date, message, files]) => {
      repo.write(files);
      return commitRaw(repo, date, Buffer.from(message));
    });

    expect(await minePairs(repo, { head: "HEAD~2" })).toEqual([[old, oldFix]]);
    expect(await minePairs(repo, { since: "2025-02-01" })).toEqual([[recent, recentFix]]);
    expect(await minePairs(repo, { last: 3 })).toEqual([[recent, recentFix]]);
    expect(await minePairs(repo, { last: 4 })).toHaveLength(2);
    await expect(minePairs(repo, { since: "2025-02-30" })).rejects.toThrow("is not a date");
    await expect(minePairs(repo, { head: "--all" })).rejects.toThrow("is not a commit");
  });

  it("holds against the git config, signatures, old encodings and odd paths", async () => {
    const path = 'src/é "x"\t.js';
    const repo = startHistory({ [path]: SOUND, ".gitattributes": "*.js diff=none\n* -diff\n" });
    const head = repo.commit("Skip the header", { [path]: BUGGY.replaceAll("\n", "\r\n") });
    repo.write({ [path]: MENDED.replaceAll("\n", "\r\n") });
    const signature = "gpgsig -----BEGIN PGP SIGNATURE-----\n x\n -----END PGP SIGNATURE-----\n";
    const fix = commitRaw(repo, "2030-01-01", Buffer.from("Fix the café", "latin1"), signature);
    for (const setting of [
      "diff.none.textconv=false",
      "diff.external=false",
      "diff.noprefix=true",
      "color.ui=always",
      "log.showSignature=true",
      "blame.ignoreRevsFile=absent",
      "i18n.logOutputEncoding=UTF-16",
    ]) {
      repo.git("config", ...setting.split("="));
    }

    expect((await mine(repo)).candidates).toMatchObject([
      { head, fix, fixSubject: "Fix the café", blamed: [{ path }] },
    ]);
  });

  it("says what is wrong with an empty repository, and with a shallow or partial clone", async () => {
    using empty = createTempRepository();
    const repo = startHistory();
    const head = repo.commit("Skip the header", { [CART]: BUGGY });
    const fix = repo.commit("Fix the total", { [CART]: MENDED });
    repo.git("config", "uploadpack.allowFilter", "true");
    const clone = (flag: string) => {
      const path = join(empty.path, flag.replace(/\W/g, ""));
      repo.git("clone", "-q", "--bare", flag, `file://${repo.path}`, path);
      return { path };
    };
    const explain = (folder: { path: string }) => minePairs(folder).catch(wordError);

    expect(await explain(empty)).toContain("has no commits yet");
    const shallow = clone("--depth=3");
    expect(await explain(shallow)).toContain("git fetch --unshallow");
    expect(await minePairs(shallow, { last: 2 })).toEqual([[head, fix]]);
    expect(await explain(clone("--filter=blob:none"))).toContain("without --filter");
    expect(await explain(clone("--filter=tree:0"))).toContain("without --filter");
  });
});
