import {
  claim,
  createTempRepository,
  lensReply,
  reviewScript,
  startModelServer,
} from "@revtrace/testkit";
import { expect, test } from "vitest";
import { createEngine } from "../engine.ts";

test("every call gets the review's effort, and commentary is no part of an answer", async () => {
  using repository = createTempRepository({ "notes.txt": "Notes.\n" });
  repository.write({ "a.py": "x = 1 / 0\n" });
  const bug = claim({ path: "a.py", line: 1, evidence: "x = 1 / 0", title: "Bug" });
  const commentary = JSON.stringify(lensReply().json);
  const answer = { json: { summary: "Divides.", findings: [bug] }, commentary };
  await using server = await startModelServer(reviewScript({ combined: () => answer }));
  const engine = createEngine({ env: { OPENAI_API_KEY: "k" }, cwd: repository.path });
  const settings = { provider: "openai", baseUrl: server.baseUrl("openai"), effort: "low" };

  const { report } = await engine.review({ kind: "repository" }, { ...settings, cache: false });

  expect(report).toMatchObject({ status: "success", findings: [{ title: "Bug" }] });
  expect(server.requests).toMatchObject(Array(2).fill({ protocol: "responses", effort: "low" }));
});
