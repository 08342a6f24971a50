import { InputError } from "@revtrace/core";
import { expect, test } from "vitest";
import { ChangeRef, findForgeKind, parseChangeUrl } from "./internal.ts";
import { matchChangeUrl } from "./url.ts";

test("a URL finds its kind of host, only where that host is configured", () => {
  const url = "https://git.example/acme/shop/pull/3";
  expect(parseChangeUrl(url, { GITHUB_API_URL: "https://git.example/api/v3" })).toMatchObject({
    kind: { id: "github" },
    ref: { owner: "acme", repo: "shop", number: 3 },
  });
  expect(() => parseChangeUrl(url, {})).toThrow("set GITHUB_API_URL");
});

test("a stored run with no kind is GitHub's, and an unknown kind is refused", () => {
  expect(findForgeKind(undefined).id).toBe("github");
  expect(() => findForgeKind("other")).toThrow(InputError);
});

test.each([
  ["acme/web", true],
  ["acme/..", false],
  ["/acme", false],
  ["", false],
])("the owner %j is valid: %s", (owner, valid) => {
  expect(ChangeRef.safeParse({ owner, repo: "shop", number: 1 }).success).toBe(valid);
});

test("a host may lie under a path, and nest its groups", () => {
  const kind = { urls: { path: /^\/(.+)\/([^/]+)\/-\/merge_requests\/(\d+)/ } };
  const match = (path: string) =>
    matchChangeUrl(`https://git.example/${path}/-/merge_requests/3`, kind, {
      webUrl: "https://git.example/lab",
    });
  expect(match("lab/acme/web/shop")).toEqual({ owner: "acme/web", repo: "shop", number: 3 });
  expect(match("labs/acme/shop")).toBeUndefined();
});
