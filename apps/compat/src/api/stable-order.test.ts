import { expect, test } from "vitest";
import { sortListing } from "./stable-order.ts";

const block = (indent, opening, members) =>
  [`${indent}${opening} {`, ...members, `${indent}};`].join("\n");
const listing = (arrange, size = "number") =>
  block("", "export const Row:", [
    ...arrange([
      block("    ", "kind:", arrange(['        a: "a";', `        size: ${size};`])),
      `    side: ${arrange(['"new"', '"old"']).join(" | ")};`,
    ]),
  ]);
const [asIs, reversed] = [(items) => items, (items) => items.toReversed()];

test("the order of members makes no difference to a listing, and their types do", () => {
  expect(sortListing(listing(reversed))).toBe(listing(asIs));
  expect(sortListing(listing(reversed, "string"))).not.toBe(listing(asIs));
});
