import { startPGlite } from "@revtrace/postgres/testing";
import { expect, test } from "vitest";
import { CodebaseMemory } from "../postgres.ts";

test("a server without pgvector is told to install it", async () => {
  await using server = await startPGlite({ pgvector: false });
  await using store = new CodebaseMemory({ url: server.url, repository: "shop" });
  await expect(store.statistics()).rejects.toThrow(/has no pgvector. Install pgvector 0.7/);
});
