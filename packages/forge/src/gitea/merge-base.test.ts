import { createTempRepository } from "@revtrace/testkit";
import { afterAll, expect, test } from "vitest";
import { waitForMergeBase } from "./merge-base.ts";

const repository = createTempRepository();
afterAll(repository.remove);
const [first, second, tip] = ["First", "Second", "Tip"].map((name) => repository.commit(name));
repository.git("switch", "--quiet", "--detach", second);
const [own, head] = ["Own", "Head"].map((name) => repository.commit(name));

/** The server names each merge base in turn, and then keeps the last. Returns how often it was asked. */
async function wait(...named: string[]): Promise<number> {
  const client = {
    names: { name: "Gitea" },
    sleep: async () => {},
    request: async (_, { sha, not }) => ({
      headers: { "x-total-count": repository.git("rev-list", "--count", sha, `^${not}`) },
    }),
  };
  let reads = 0;
  const read = () => ({ base: tip, head, mergeBase: named[reads++] ?? named.at(-1), fork: false });
  await waitForMergeBase(client, { owner: "acme", repo: "shop" }, read(), async () => read());
  return reads;
}

test("the true merge base is not waited for", async () => {
  expect(await wait(second)).toBe(1);
});

test("one from before a rebase is waited out, and stands if it stays", async () => {
  expect(await wait(first, first, second)).toBe(3);
  expect(await wait(first)).toBeGreaterThan(3);
});

test("one that would hide or invent a change is refused", async () => {
  await expect(wait(own)).rejects.toThrow("Try again");
  await expect(wait(tip)).rejects.toThrow("Try again");
});
