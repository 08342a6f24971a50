import { expect, test } from "vitest";
import { quote } from "./quote.ts";

const KEY = "ab+cd/ef.g=";

test.each([
  KEY,
  encodeURIComponent(KEY),
  String.raw`ab\u002Bcd\/ef.g\u003d`,
  String.raw`ab+cd\\\/ef.g=`,
  "ab&#43;cd&#x2F;ef.g=",
])("hides a key that is spelt %s", (spelt) => {
  const target = { key: { variable: "KEY", value: KEY }, secrets: new Set() };
  expect(quote(`No ${spelt}\nhere`, target)).toBe("No [key] here");
});
