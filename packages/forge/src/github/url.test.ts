import { InputError } from "@revtrace/core";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { parseHost } from "./host.ts";
import { parsePullRequestUrl } from "./url.ts";

const parse = (text: string) => parsePullRequestUrl(text, parseHost("https://git.example/api/v3"));

test.each([
  "https://git.example/acme/shop.js/pull/12",
  "https://git.example/acme/shop.js/pull/12/",
  "https://git.example/acme/shop.js/pull/12/files?diff=split#diff-0aR3",
  "https://git.example/acme/shop.js/pull/12/commits/0123abc",
  "https://git.example/acme/shop.js/pull/12#issuecomment-1",
  "https://git.example/acme/shop.js/pull/12.diff",
  " <HTTPS://www.Git.Example/acme/shop.js/pull/12>\r\n",
  "git.example/acme/shop.js/pull/12",
])("reads %j", (text) => {
  expect(parse(text)).toEqual({ owner: "acme", repo: "shop.js", number: 12 });
});

test.each([
  "",
  "12",
  "https://git.example/acme/shop",
  "https://git.example/acme/shop/issues/12",
  "https://git.example/acme/shop/pull/0",
  "https://git.example/acme/shop/pull/12x",
  "https://git.example/acme/shop/pull/99999999999999999999",
  "https://git.example/acme/a%2Fb/pull/12",
])("refuses %j with an example", (text) => {
  expect(() => parse(text)).toThrow("https://git.example/OWNER/REPO/pull/123");
});

test.each([
  "other.example",
  "git.example.other.example",
  "git.example@other.example",
  "git.example:8",
])("refuses a pull request on %s", (host) => {
  expect(() => parse(`https://${host}/acme/shop/pull/1`)).toThrow("set GITHUB_API_URL");
});

test("any text gives plain names or an input error", async () => {
  const part = fc.oneof(fc.string(), fc.constantFrom("..", "%2e", "acme", "a.b"));
  let parsed = 0;
  const property = fc.property(part, part, (owner, repo) => {
    let names: string[];
    try {
      names = Object.values(parse(`https://git.example/${owner}/${repo}/pull/1`)).map(String);
    } catch (error) {
      return error instanceof InputError;
    }
    parsed += 1;
    return names.every((name) => encodeURIComponent(name) === name && !/^\.\.?$/.test(name));
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
  expect(parsed).toBeGreaterThan(10);
});
