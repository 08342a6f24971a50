import { expect, test } from "vitest";
import { parseChangeUrl } from "../forges.ts";
import { readHost } from "./host.ts";

test.each([
  ["https://gitlab.com/acme/shop/-/merge_requests/7", {}, "acme"],
  ["gitlab.com/acme/web/eu/shop/-/merge_requests/7/diffs?view=inline#note_1", {}, "acme/web/eu"],
  ["https://gitlab.com/acme/web/shop/merge_requests/7", {}, "acme/web"],
  ["http://git.test/lab/a/shop/-/merge_requests/7", { GITLAB_URL: "http://git.test/lab/" }, "a"],
])("%s is a merge request", (url, env, owner) => {
  const { kind, ref } = parseChangeUrl(url, env);
  expect([kind.id, ref]).toEqual(["gitlab", { owner, repo: "shop", number: 7 }]);
});

test.each([
  ["https://git.test/acme/shop/-/merge_requests/7", {}],
  ["https://gitlab.com/acme/shop/-/merge_requests/7", { GITLAB_HOST: "git.test" }],
  ["https://gitlab.com/acme/shop/-/merge_requests/7", { CI_API_V4_URL: "https://git.test/api/v4" }],
])("%s is not on the host that %j configures", (url, env) => {
  expect(() => parseChangeUrl(url, env)).toThrow(/the token goes nowhere else.*GITLAB_URL/);
});

test("a job's own API names the host, unless GITLAB_URL does", () => {
  const env = { CI_API_V4_URL: "https://git.test/lab/api/v4" };
  expect(readHost(env)).toEqual({ webUrl: "https://git.test/lab", apiUrl: env.CI_API_V4_URL });
  expect(readHost({ ...env, GITLAB_URL: "other.test" }).webUrl).toBe("https://other.test");
});
