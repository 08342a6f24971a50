import { PASSWORD, sql, startRealServer } from "@revtrace/postgres/testing";
import { expect, test } from "vitest";
import { bump, CLEAN } from "../patches.fixture.ts";
import { CodebaseMemory } from "../postgres.ts";

test("the manual's roles: a writer that needs pgvector enabled for it, and a reader", async () => {
  await using server = await startRealServer();
  const open = (user) =>
    new CodebaseMemory({
      url: server.url.replace("//postgres:", `//${user}:`),
      repository: "shop",
    });
  await sql(
    server.url,
    `CREATE USER writer PASSWORD '${PASSWORD}';
     CREATE SCHEMA revtrace AUTHORIZATION writer;
     CREATE USER reader PASSWORD '${PASSWORD}';
     GRANT USAGE ON SCHEMA revtrace TO reader;
     ALTER DEFAULT PRIVILEGES FOR USER writer GRANT SELECT ON TABLES TO reader`,
  );
  await using early = open("writer");
  await expect(early.statistics()).rejects.toThrow(/administrator run CREATE EXTENSION vector/);

  // Some hosts keep extensions off the search path.
  await sql(
    server.url,
    "CREATE SCHEMA extensions; GRANT USAGE ON SCHEMA extensions TO PUBLIC; CREATE EXTENSION vector SCHEMA extensions",
  );
  await using writer = open("writer");
  await writer.store({ prSignature: bump("1.0", "1.1"), review: CLEAN });

  await using reader = open("reader");
  const warnings = [];
  reader.onWarning((message) => warnings.push(message));
  await reader.store({ prSignature: bump("1.0", "1.1", "trio"), review: CLEAN });
  expect(warnings).toEqual([expect.stringMatching(/could not be written.*permission denied/)]);
  expect((await reader.recall({ prSignature: bump("1.1", "1.2") })).tier).toBe("skeleton");
  await expect(reader.clear()).rejects.toThrow(/permission denied/);
  expect((await reader.statistics()).etraces).toBe(1);
});
