import { startModelServer } from "@revtrace/testkit";
import { describe, expect, test } from "vitest";
import { connectTo, KEY, TARGETS } from "../../connection.fixture.ts";
import { chooseModel, connectModel, ModelChoice } from "../../index.ts";
import { findProvider, listSecrets } from "../../providers/index.ts";

const QUERY = "?api-version=preview&code=a%2Fquery-secret";
const HEADERS = "X-Team: review\r\nX-Gateway-Key: Bearer header-secret\n";

test.each(TARGETS)("$provider sends a query and headers, and repeats neither", async (target) => {
  const message = "No such code: a/query-secret, or token: header-secret";
  await using server = await startModelServer(() => ({ status: 401, message }));
  const { secretVariables, otherVariables } = findProvider(target.provider);
  const env = { [secretVariables[0]]: KEY, [otherVariables[1]]: HEADERS };
  const baseUrl = server.baseUrl(target.provider) + QUERY;

  const { ask } = await connectTo(server, { ...target, baseUrl, env });

  await expect(ask()).rejects.toThrow("No such code: [key], or token: [key]");
  const [{ query, headers }] = server.requests;
  expect([query.get("api-version"), query.get("code")]).toEqual(["preview", "a/query-secret"]);
  expect(headers).toMatchObject({ "x-team": "review", "x-gateway-key": "Bearer header-secret" });
});

describe("a query", () => {
  const provider = "openai-compatible";
  const store = (choice) => ModelChoice.parse(JSON.parse(JSON.stringify(choice)));

  test("is stored without its values, and a variable gives them back", async () => {
    await using server = await startModelServer(() => ({ text: "ok" }));
    const baseUrl = `${server.baseUrl(provider)}/chat/completions${QUERY}&bare-secret=`;
    const stored = store(chooseModel({ provider, baseUrl }, {}));
    expect(stored.baseUrl).toBe(`${server.baseUrl(provider)}?api-version=preview&code=***&***`);

    for (const env of [{}, { REVTRACE_BASE_URL: `http://other.invalid/v1${QUERY}` }]) {
      await expect(connectModel(stored, env)).rejects.toThrow("Set REVTRACE_BASE_URL to the whole");
    }
    await (await connectModel(stored, { REVTRACE_BASE_URL: baseUrl })).model.invoke("Hello");
    expect(server.requests[0].query.get("code")).toBe("a/query-secret");
  });

  test("keeps one route's reviews from another", async () => {
    const revisions = ["?route=a", "?route=b"].map(async (query) => {
      const choice = chooseModel({ provider, baseUrl: `http://model.invalid/v1${query}` }, {});
      return (await connectModel(choice, {})).driver.revision;
    });
    expect(new Set(await Promise.all(revisions)).size).toBe(2);
  });
});

describe("headers", () => {
  test.each([
    ["another provider", { REVTRACE_CUSTOM_HEADERS: HEADERS }],
    [
      "another server",
      { OPENAI_CUSTOM_HEADERS: HEADERS, OPENAI_BASE_URL: "http://gateway.invalid" },
    ],
  ])("that are meant for %s are not sent", async (_, variables) => {
    await using server = await startModelServer(() => ({ text: "ok" }));
    const env = { OPENAI_API_KEY: KEY, ...variables };
    await (await connectTo(server, { provider: "openai", env })).ask();
    expect(server.requests[0].headers).not.toHaveProperty("x-gateway-key");
  });

  test.each([
    ["X-Team: a\nheader-secret", /^Line 2 of OPENAI_CUSTOM_HEADERS is not a header(?!.*secret)/],
    ["Content-Length: 3", "can't set Content-Length"],
  ])(
    "such as %j are refused, and not even read at the provider's own address",
    async (text, message) => {
      const env = { OPENAI_CUSTOM_HEADERS: text };
      const connect = (baseUrl) =>
        connectModel(chooseModel({ provider: "openai", baseUrl }, env), env);
      await expect(connect("http://gateway.invalid")).rejects.toThrow(message);
      await expect(connect(undefined)).resolves.toBeDefined();
    },
  );
});

test("the list of secrets has a gateway's and the clouds', and no setting", () => {
  const env = {
    GROQ_CUSTOM_HEADERS: HEADERS,
    AWS_SESSION_TOKEN: "aws-secret",
    AZURE_OPENAI_API_KEY: "azure-secret",
    AWS_REGION: "eu-central-1",
  };
  expect(listSecrets(env, `http://gateway.invalid${QUERY}`).sort()).toEqual([
    ...["Bearer header-secret", "a%2Fquery-secret", "a/query-secret"],
    ...["aws-secret", "azure-secret", "header-secret"],
  ]);
});
