import { join } from "node:path";
import { createTempFolder } from "@revtrace/testkit";
import OpenAI from "openai";
import { describe, expect, it } from "vitest";
import { OpenAIEmbedder, PRReviewETraceStore } from "./index.ts";
import { bump, CLEAN, patch } from "./patches.fixture.ts";

const past = { prSignature: bump("1.0", "1.1"), review: CLEAN };
const next = { prSignature: bump("1.1", "1.2") };

function embeddingsOf(model) {
  const texts = [];
  const embedDocuments = async (batch) => {
    texts.push(...batch);
    return batch.map((text) => (text.includes("flask") ? [3, 4] : [4, -3]));
  };
  return { model, texts, embedDocuments };
}

describe("other embeddings", () => {
  it("decide what is similar, and see no secret", async () => {
    const embeddings = embeddingsOf("a");
    const store = new PRReviewETraceStore({ embeddings });
    await store.store(past);
    const prSignature = patch("db.py", ['+flask_password = "Zx81mQpL04vTw"']);
    expect(await store.recall({ prSignature })).toMatchObject({ tier: "pattern", similarity: 1 });
    expect((await store.recall({ prSignature: bump("1.0", "1.1", "trio") })).similarity).toBe(0);
    expect(embeddings.texts.join()).not.toContain("Zx81");
  });

  it("are never compared with another embedder's, until an import embeds them again", async () => {
    using folder = createTempFolder();
    const savePath = join(folder.path, "cache.json");
    const [a, b] = [embeddingsOf("a"), embeddingsOf("b")];
    await new PRReviewETraceStore({ savePath, embeddings: a }).store(past);
    const store = new PRReviewETraceStore({ savePath, embeddings: b });
    expect(await store.recall(next)).toMatchObject({ tier: "miss", similarity: null });
    expect((await new PRReviewETraceStore({ savePath }).recall(next)).tier).toBe("miss");

    await store.import(await store.export());
    await store.import(await store.export());
    expect(b.texts).toEqual(a.texts);
    expect((await store.recall(next)).tier).toBe("skeleton");
  });

  it("cost a warning when they fail", async () => {
    const embeddings = embeddingsOf("a");
    const store = new PRReviewETraceStore({ embeddings });
    const warnings = [];
    store.onWarning((message) => warnings.push(message));
    await store.store(past);
    embeddings.embedDocuments = () => Promise.reject(new Error("quota"));
    expect((await store.recall(next)).tier).toBe("miss");
    expect(warnings).toEqual([expect.stringContaining("quota")]);
  });

  it("need a name", () => {
    expect(() => new PRReviewETraceStore({ embeddings: embeddingsOf() })).toThrow("embedderId");
  });
});

it("embeds through the openai SDK", async () => {
  const bodies = [];
  const fetch = async (_, { body }) => {
    bodies.push(JSON.parse(body));
    const data = bodies.at(-1).input.map((text, index) => ({ index, embedding: [text.length, 1] }));
    return Response.json({ data: data.reverse() });
  };
  const embedder = new OpenAIEmbedder(new OpenAI({ apiKey: "test", fetch }), { dimensions: 2 });
  expect(await embedder.embedDocuments(["a", "bb"])).toEqual([
    [1, 1],
    [2, 1],
  ]);
  expect(bodies).toMatchObject([{ model: "text-embedding-3-small", dimensions: 2 }]);
});

it("finds a like change in another file, behind many newer ones", async () => {
  const store = new PRReviewETraceStore();
  const body = [
    "+try:",
    "+    payload = decode(response.body)",
    "+except ValueError:",
    "+    pass",
  ];
  await store.store({ prSignature: patch("a.py", body), title: "Decode", review: CLEAN });
  for (let index = 0; index < 100; index++) {
    await store.store({ prSignature: bump("1.0", "1.1", `name${index}`), review: CLEAN });
  }
  const found = await store.search({ prSignature: patch("b.py", body) });
  expect(found.map(({ etrace }) => etrace.title)).toEqual(["Decode"]);
});
