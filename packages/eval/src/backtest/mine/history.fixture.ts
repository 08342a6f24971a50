import { createTempRepository, type TempRepository } from "@revtrace/testkit";
import { findRepository, type Repository } from "@revtrace/workspace";
import { onTestFinished } from "vitest";
import { type MineOptions, mineHistory } from "./mine.ts";

export const lines = (...texts: string[]): string => `${texts.join("\n")}\n`;

/** A function whose one line of interest is `statement`. */
export const cart = (statement: string): string =>
  lines(
    "export function total(items) {",
    "  const prices = items.map(priceOf);",
    `  ${statement}`,
    "}",
  );

export const SOUND = cart("return sumAll(prices, 0);");
export const BUGGY = cart("return sumAll(prices.slice(1));");
export const MENDED = cart("return sumAll(prices.slice(0));");

export function startHistory(
  files: Record<string, string> = { "src/cart.js": SOUND },
): TempRepository {
  const repo = createTempRepository(files);
  onTestFinished(repo.remove);
  return repo;
}

export async function open(path: string): Promise<Repository> {
  const repository = await findRepository(path);
  if (!repository) throw new Error(`${path} is no repository.`);
  return repository;
}

/** Each candidate's change and fix. */
export async function minePairs(
  { path }: { path: string },
  options?: MineOptions,
): Promise<string[][]> {
  const { candidates } = await mineHistory(await open(path), options);
  return candidates.map(({ head, fix }) => [head, fix]);
}
