import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { FLAG_NAMES } from "./flag-names.ts";
import { createProgram } from "./program.ts";

const listFlags = (command) => [
  ...command.options.flatMap(({ long, envVar }) => [long, envVar ?? []].flat()),
  ...command.commands.flatMap(listFlags),
];
const FLAGS = new Set(listFlags(createProgram({} as never)));

/** Flags of git and other tools that are spelled like ours, and whole commands to run in a shell. */
const NOT_OUR_SETTINGS =
  /["`]--(?:format|all|local|config)["=]|git (?:branch|commit) --all|revtrace (?:--diff -|--provider agent|dismiss ID --reason)/g;

function findFlags(source) {
  const words = source.replace(NOT_OUR_SETTINGS, "").match(/(?<![\w-])--[a-z][a-z-]*/g) ?? [];
  return words.filter((word) => FLAGS.has(word));
}

test("each setting is named by a flag or a variable that exists", () => {
  const { noun, ...names } = FLAG_NAMES;
  expect(Object.values(names).filter((name) => !FLAGS.has(name))).toEqual([]);
});

test("no package's source names a flag", () => {
  expect(findFlags('"Raise --max-cost, or" + name("--base") + git("--cached")')).toEqual([
    "--max-cost",
    "--base",
  ]);

  const cwd = join(import.meta.dirname, "../../../packages");
  const files = globSync("*/src/**/*.ts", { cwd }).filter(
    (file) => !/\.(test|fixture)\.ts$|^testkit/.test(file),
  );
  expect(files).toContain(join("core", "src", "problem.ts"));
  const found = files.flatMap((file) =>
    findFlags(readFileSync(join(cwd, file), "utf8")).map((flag) => `${file}: ${flag}`),
  );
  expect(found).toEqual([]);
});
