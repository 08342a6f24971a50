import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Config, parseConfig } from "@revtrace/engine/internal";
import { expect, test } from "vitest";
import { createProgram } from "./program.ts";

const page = (name) => readFileSync(join(import.meta.dirname, "../../../docs", name), "utf8");

function namesIn(command) {
  const own = command.options.flatMap(({ long, envVar }) => [long, envVar ?? []].flat());
  return [command.name(), ...own, ...command.commands.flatMap(namesIn)];
}

test("the manual names every command, flag and variable", () => {
  const manual = page("cli.md");
  // These have pages of their own.
  const commands = createProgram({} as never).commands.filter(
    (command) => !["eval", "backtest"].includes(command.name()),
  );
  expect(commands.flatMap(namesIn).filter((name) => !manual.includes(name))).toEqual([]);
});

test("the backtest's page names each flag that a review lacks", () => {
  const manual = page("cli.md") + page("backtest.md");
  const own = createProgram({} as never).commands.filter((each) => each.name() === "backtest");
  expect(own.flatMap(namesIn).filter((name) => !manual.includes(name))).toEqual([]);
});

test("the config's page names every key, and its example is a valid config", () => {
  const manual = page("config.md");
  expect(Object.keys(Config.shape).filter((key) => !manual.includes(`\`${key}\``))).toEqual([]);
  expect(parseConfig(/```yaml\n(.*?)```/s.exec(manual)[1], "config.md").lenses).toHaveLength(2);
});
