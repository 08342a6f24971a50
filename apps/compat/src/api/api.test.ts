import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { API_FOLDER, currentListings } from "./listings.ts";

const listings = currentListings();
const CURE =
  "The public API has changed. If users' code still works: npm run pnpm -- run update:api";

test("each entry point has a listing, and each listing an entry point", () => {
  expect(Object.keys(listings).sort(), CURE).toEqual(readdirSync(API_FOLDER).sort());
});

test.each(Object.keys(listings))("%s is as it was committed", (name) => {
  expect(listings[name], CURE).toBe(readFileSync(join(API_FOLDER, name), "utf8"));
});
