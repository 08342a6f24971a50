import { createTempRepository } from "@revtrace/testkit";
import { findRepository } from "@revtrace/workspace";
import { expect, test } from "vitest";
import { findScope, parseHostedName } from "./scope.ts";

test.each([
  "https://example.com/Team/shop.git",
  "https://user:token@example.com/team/shop/",
  "git@example.com:team/shop.git",
  "example.com:/team/shop",
  "ssh://git@EXAMPLE.com:2222/team/shop.git/",
])("%s has the one name", (remote) => {
  expect(parseHostedName(remote)).toBe("example.com/team/shop");
});

test.each(["", "/srv/shop", "../shop", "file:///srv/shop", "C:\\shop"])("%j has none", (remote) => {
  expect(parseHostedName(remote)).toBeUndefined();
});

test.each([
  "Example.com/team/shop",
  "https://user:token@example.com/team/shop.git",
  "git@example.com:team/shop.git",
])("revtrace.repository set to %s gives the name that the team's clones have", async (name) => {
  using clone = createTempRepository({ "a.txt": "" });
  clone.git("remote", "add", "origin", "https://example.com/me/shop.git");
  clone.git("config", "revtrace.repository", name);
  expect(await findScope(await findRepository(clone.path))).toBe("example.com/team/shop");
});
