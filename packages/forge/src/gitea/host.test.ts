import { expect, test } from "vitest";
import { parseChangeUrl } from "../forges.ts";

const SHOP = { owner: "acme", repo: "shop", number: 3 };

test.each([
  ["https://git.example", "https://git.example/acme/shop/pulls/3/files#issuecomment-4"],
  ["http://git.example:3000/tea/", "http://git.example:3000/tea/acme/shop/pulls/3"],
  ["https://git.example/tea/api/v1", "git.example/tea/acme/shop/pulls/3.diff"],
])("with GITEA_URL=%s, reads %s", (GITEA_URL, url) => {
  expect(parseChangeUrl(url, { GITEA_URL })).toMatchObject({ kind: { id: "gitea" }, ref: SHOP });
});

test("a job's GITHUB_API_URL, which names Gitea's API, doesn't make it a GitHub", () => {
  const env = { GITHUB_API_URL: "https://git.example/api/v1", GITEA_URL: "https://git.example/" };
  expect(parseChangeUrl("https://git.example/acme/shop/pulls/3", env).kind.id).toBe("gitea");
});

test.each([
  {},
  { GITEA_URL: "https://other.example" },
  { GITHUB_API_URL: "https://git.example/api/v1" },
])("with %o, the host is refused", (env) => {
  const url = "https://git.example/tea/acme/shop/pulls/3";
  expect(() => parseChangeUrl(url, { ...env, GITEA_TOKEN: "a" })).toThrow("set GITEA_URL");
});

test("Forgejo's token is not for Gitea's host", () => {
  const env = {
    GITEA_URL: "https://tea.example",
    FORGEJO_URL: "https://jo.example",
    FORGEJO_TOKEN: "a",
  };
  const connect = (host: string) =>
    parseChangeUrl(`https://${host}/acme/shop/pulls/3`, env).kind.connect({ env });
  expect([connect("tea.example").hasToken, connect("jo.example").hasToken]).toEqual([false, true]);
});
