import { expect, test } from "vitest";
import { hostedNameOf } from "./scope.ts";

test.each([
  "https://example.com/Team/shop.git",
  "https://user:token@example.com/team/shop/",
  "git@example.com:team/shop.git",
  "example.com:/team/shop",
  "ssh://git@EXAMPLE.com:2222/team/shop.git/",
])("%s has the one name", (remote) => {
  expect(hostedNameOf(remote)).toBe("example.com/team/shop");
});

test.each(["", "/srv/shop", "../shop", "file:///srv/shop", "C:\\shop"])("%j has none", (remote) => {
  expect(hostedNameOf(remote)).toBeUndefined();
});
