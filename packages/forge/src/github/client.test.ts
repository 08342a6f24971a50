import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { describe, expect, test } from "vitest";
import { readToken } from "../host.ts";
import { createForgeClient } from "./client.ts";
import { GITHUB, parseHost } from "./host.ts";
import { createScene } from "./reading.fixture.ts";

const PULL = "GET /repos/acme/shop/pulls/1";
const COMMENT = "POST /repos/acme/shop/issues/1/comments";
const VIEWER = "query { viewer { login } }";

describe("the host", () => {
  test.each([
    [undefined, "https://api.github.com", "https://github.com"],
    ["https://git.example/api/v3/", "https://git.example/api/v3", "https://git.example"],
    ["https://api.acme.ghe.com", "https://api.acme.ghe.com", "https://acme.ghe.com"],
    ["https://api.example/api/v3", "https://api.example/api/v3", "https://api.example"],
  ])("of %s", (given, apiUrl, webUrl) => {
    expect(parseHost(given)).toEqual({ apiUrl, webUrl });
  });

  test.each(["git.example", "ftp://git.example", "https://me:hunter2@git.example"])(
    "%s is refused without being repeated",
    (given) => {
      expect(() => parseHost(given)).toThrow(/^GITHUB_API_URL must be(?!.*hunter2)/);
    },
  );

  test("takes GITHUB_TOKEN before GH_TOKEN, as it was pasted", () => {
    expect(readToken({ GITHUB_TOKEN: "one\r\n", GH_TOKEN: "two" }, GITHUB)).toBe("one");
    expect(readToken({ GITHUB_TOKEN: "", GH_TOKEN: "two" }, GITHUB)).toBe("two");
    expect(() => readToken({ GH_TOKEN: "hun\nter2" }, GITHUB)).toThrow(
      /^GH_TOKEN holds(?!.*ter2)/s,
    );
  });
});

test("every request names the API's version", async () => {
  await using scene = await createScene({}, { "a.txt": "a\n" });
  await scene.client.paginate(`${PULL}/files`);
  const versions = scene.forge.requests.map(({ headers }) => headers["x-github-api-version"]);
  expect(versions).toEqual(["2022-11-28"]);
});

describe.each([false, true])("rate limits (Enterprise: %s)", (enterprise) => {
  test.each([
    { rateLimit: "primary", seconds: 20 },
    { rateLimit: "primary", seconds: 20, status: 429 },
    { rateLimit: "secondary", seconds: 7 },
    { rateLimit: "secondary", status: 429 },
  ] as const)("%o is waited out, for a read, a write and a query", async (fault) => {
    await using scene = await createScene(undefined, undefined, { enterprise });
    const waits: string[] = [];
    const client = scene.connect({ onWait: (message) => waits.push(message) });
    for (const path of [/pulls/, /comments/, /graphql/]) scene.forge.fail(path, fault);

    expect((await client.request(PULL)).data.number).toBe(1);
    await client.request(COMMENT, { body: "Hello" });
    expect(await client.graphql(VIEWER)).toEqual({ viewer: { login: "github-actions[bot]" } });
    expect(scene.pull.comments).toHaveLength(1);
    const seconds = waits.map((message) => Number(/\d+/.exec(message)));
    expect(seconds).toHaveLength(3);
    expect(Math.min(...seconds)).toBeGreaterThanOrEqual(fault.seconds ?? 60);
  });

  test("a longer wait fails at once, and says until when", async () => {
    await using scene = await createScene(undefined, undefined, { enterprise });
    scene.forge.fail(/./, { rateLimit: "primary", seconds: 3000 }, 2);
    const failure = { kind: "rate_limit", message: expect.stringMatching(/again after \d{4}-/) };
    await expect(scene.client.request(PULL)).rejects.toMatchObject(failure);
    await expect(scene.client.graphql(VIEWER)).rejects.toMatchObject(failure);
    expect(scene.forge.requests).toHaveLength(2);
  });
});

test("the waits of all requests share one allowance", async () => {
  await using scene = await createScene();
  const client = scene.connect({ maxWaitSeconds: 100 });
  scene.forge.fail(/./, { rateLimit: "secondary", seconds: 60 });
  await client.request(PULL);
  scene.forge.fail(/./, { rateLimit: "secondary", seconds: 60 });
  await expect(client.request(PULL)).rejects.toThrow("Try again in 60 seconds");
});

test("a limit that never lifts ends the request", async () => {
  await using scene = await createScene();
  scene.forge.fail(/./, { rateLimit: "secondary", seconds: 1, status: 429 }, 100);
  await expect(scene.client.request(PULL)).rejects.toMatchObject({ kind: "rate_limit" });
  expect(scene.forge.requests).toHaveLength(4);
});

describe.each([{ status: 502 }, { drop: true }, { hang: true }] as const)("after %o", (fault) => {
  test("a read and a query are tried again", async () => {
    await using scene = await createScene();
    const client = scene.connect({ timeoutMs: "hang" in fault ? 1500 : undefined });
    for (const path of [/pulls/, /graphql/]) scene.forge.fail(path, fault);
    const [pull, viewer] = await Promise.all([client.request(PULL), client.graphql(VIEWER)]);
    expect([pull.status, viewer]).toEqual([200, { viewer: expect.anything() }]);
  });

  test("a write and a mutation are not", async () => {
    await using scene = await createScene();
    const client = scene.connect({ timeoutMs: "hang" in fault ? 1500 : undefined });
    scene.forge.fail(/POST/, fault, 2);
    const results = await Promise.allSettled([
      client.request(COMMENT, { body: "Hello" }),
      client.graphql('mutation { resolveReviewThread(input: {threadId: "x"}) { thread { id } } }'),
    ]);
    expect(results).toMatchObject(Array(2).fill({ reason: { name: "ForgeError" } }));
    expect(scene.forge.requests).toHaveLength(2);
  });
});

test("a body that breaks off is a failure, not an empty reply", async () => {
  await using server = createServer((_, response) => {
    response.writeHead(200, { "content-type": "text/plain", "content-length": 500 });
    response.write("diff --git", () => response.destroy());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const GITHUB_API_URL = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const client = createForgeClient({ env: { GITHUB_API_URL }, hurried: true });
  await expect(client.request(PULL)).rejects.toMatchObject({ kind: "unreachable" });
});

test("no address, Link header or redirect leads to another server", async () => {
  await using scene = await createScene();
  await using other = await createScene();
  const there = `${other.forge.apiUrl}/repos/acme/shop/pulls/1/files`;
  const refusal = `only ${scene.forge.apiUrl} is contacted`;

  await expect(scene.client.request(`GET ${there}`)).rejects.toThrow(refusal);
  scene.forge.fail(/./, { raw: "", status: 302, headers: { location: there } });
  await expect(scene.client.request(PULL)).rejects.toThrow(refusal);
  const headers = { "content-type": "application/json", link: `<${there}>; rel="next"` };
  scene.forge.fail(/./, { raw: "[]", headers });
  await expect(scene.client.paginate(`${PULL}/files`)).rejects.toThrow(refusal);
  expect(other.forge.requests).toEqual([]);
});

test("a redirect on the same host is followed, as for a renamed repository", async () => {
  await using scene = await createScene();
  const location = "/repos/acme/shop/pulls/1";
  scene.forge.fail(/old-name/, { raw: "", status: 301, headers: { location } });
  expect((await scene.client.request("GET /repos/acme/old-name/pulls/1")).data.number).toBe(1);
});

test("an abort ends a request that hangs", async () => {
  await using scene = await createScene();
  const stop = new AbortController();
  scene.forge.intercept(() => {
    stop.abort(new Error("Stopped"));
    return { hang: true };
  });
  await expect(scene.connect({ signal: stop.signal }).request(PULL)).rejects.toThrow(/^Stopped$/);
});

test("a refusal that repeats the token is passed on without it", async () => {
  await using scene = await createScene();
  scene.forge.fail(/user/, { status: 401, message: `No such token: ${scene.forge.token}` });
  await expect(scene.client.request("GET /user")).rejects.toThrow("No such token: ***");
});
