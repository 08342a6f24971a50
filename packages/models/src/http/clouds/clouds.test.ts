import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, join } from "node:path";
import { text } from "node:stream/consumers";
import { HumanMessage } from "@langchain/core/messages";
import { createTempFolder, startModelServer } from "@revtrace/testkit";
import { afterEach, describe, expect, test, vi } from "vitest";
import { connectTo, KEY } from "../../connection.fixture.ts";
import { chooseModel, connectModel } from "../../index.ts";

// Every chain here is given its credentials, so none looks for a metadata server.

const TOKEN = "a-short-lived-token";
const answer = () => ({ text: "ok" });

afterEach(() => vi.unstubAllEnvs());

async function startTokenServer(type, issued) {
  const exchanges = [];
  const server = createServer(async (request, response) => {
    exchanges.push({ headers: request.headers, form: new URLSearchParams(await text(request)) });
    response.writeHead(200, { "content-type": type, connection: "close" }).end(issued);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return Object.assign(server, { exchanges, url: `http://127.0.0.1:${server.address().port}` });
}

test("a cloud's variables never choose a provider", () => {
  const env = {
    AWS_ACCESS_KEY_ID: KEY,
    AWS_SECRET_ACCESS_KEY: KEY,
    AWS_BEARER_TOKEN_BEDROCK: KEY,
    AZURE_OPENAI_API_KEY: KEY,
    AZURE_OPENAI_ENDPOINT: "http://azure.invalid",
    GOOGLE_CLOUD_API_KEY: KEY,
  };
  expect(chooseModel({}, env)).toBeUndefined();
  expect(chooseModel({}, { ...env, GROQ_API_KEY: KEY }).provider).toBe("groq");
});

describe("azure", () => {
  const DATED = "?api-version=2025-04-01-preview";

  test.each([
    ["/", "review", "/openai/v1/chat/completions"],
    ["/openai/v1/", "review", "/openai/v1/chat/completions"],
    [
      `/openai/deployments/review/chat/completions${DATED}`,
      undefined,
      "/openai/deployments/review/chat/completions",
    ],
    [`/openai/deployments/other${DATED}`, "review", "/openai/deployments/review/chat/completions"],
    [`/openai/responses${DATED}`, "review", "/openai/deployments/review/chat/completions"],
  ])("takes the endpoint %s", async (tail, model, path) => {
    await using server = await startModelServer(answer);
    const baseUrl = server.baseUrl("azure") + tail;
    await (await connectTo(server, { provider: "azure", baseUrl, model })).ask();
    expect(server.requests).toMatchObject([{ path: `/azure${path}`, model: "review" }]);
  });

  test.each(["", DATED])(
    "treats a deployment as its model, and names it as itself",
    async (query) => {
      await using server = await startModelServer(answer, { lenient: true });
      const baseUrl = server.baseUrl("azure") + query;
      const request = { provider: "azure", baseUrl, model: "review", baseModel: "gpt-5.3-codex" };
      await (await connectTo(server, request)).ask("Review.", { effort: "high" });
      expect(server.requests).toMatchObject([
        { protocol: "responses", model: "review", effort: "high" },
      ]);
    },
  );

  function stubAzureCli(folder, script) {
    writeFileSync(join(folder.path, "az"), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
    vi.stubEnv("PATH", folder.path + delimiter + process.env.PATH);
    vi.stubEnv("AZURE_TOKEN_CREDENTIALS", "AzureCliCredential");
  }

  test("without a key, sends the token of the CLI's login, and never repeats it", async () => {
    using folder = createTempFolder();
    const issued = { accessToken: TOKEN, expires_on: Math.round(Date.now() / 1000) + 3600 };
    stubAzureCli(folder, `echo '${JSON.stringify(issued)}'`);
    await using server = await startModelServer(() => ({ status: 401, message: `Bad ${TOKEN}` }));

    const { ask } = await connectTo(server, { provider: "azure", env: {} });

    await expect(ask()).rejects.toThrow(/rejected the credentials .*Bad \[key\].*az login/);
    expect(server.requests[0].headers.authorization).toBe(`Bearer ${TOKEN}`);
  });

  test("without a login, stops the run and says how to get one", async () => {
    using folder = createTempFolder();
    stubAzureCli(folder, "echo 'Please run az login' >&2; exit 1");
    await using server = await startModelServer(answer);

    const error = await (await connectTo(server, { provider: "azure", env: {} }))
      .ask()
      .catch((e) => e);

    expect(error.message).toMatch(/Could not sign in to azure.*or set AZURE_OPENAI_API_KEY/);
    expect([error.fatal, server.requests]).toEqual([true, []]);
  });
});

describe("bedrock", () => {
  const provider = "bedrock";

  test("signs with the variables' keys, for their region", async () => {
    await using server = await startModelServer(answer);
    const env = {
      AWS_ACCESS_KEY_ID: "FROMVARIABLES",
      AWS_SECRET_ACCESS_KEY: KEY,
      AWS_SESSION_TOKEN: TOKEN,
      AWS_DEFAULT_REGION: "eu-west-1",
    };
    const model = "arn:aws:bedrock:eu-west-1:1:application-inference-profile/abc";
    await (await connectTo(server, { provider, model, env })).ask();

    const [{ headers, ...request }] = server.requests;
    expect(headers.authorization).toMatch(/Credential=FROMVARIABLES\/\d+\/eu-west-1\/bedrock\//);
    expect([headers["x-amz-security-token"], request.model]).toEqual([TOKEN, model]);
  });

  test("trades a workload's identity for keys, and keeps a gateway's headers from that", async () => {
    const keys = `<AccessKeyId>FROMSTS</AccessKeyId><SecretAccessKey>${KEY}</SecretAccessKey>`;
    const result = `<AssumeRoleWithWebIdentityResult><Credentials>${keys}</Credentials></AssumeRoleWithWebIdentityResult>`;
    await using sts = await startTokenServer("text/xml", `<Response>${result}</Response>`);
    using folder = createTempFolder();
    const [token, file] = ["oidc", "config"].map((name) => join(folder.path, name));
    writeFileSync(token, "the-jobs-token");
    writeFileSync(
      file,
      `[profile job]\nrole_arn=arn:aws:iam::1:role/r\nweb_identity_token_file=${token}\n`,
    );
    vi.stubEnv("AWS_CONFIG_FILE", file);
    vi.stubEnv("AWS_ENDPOINT_URL_STS", sts.url);
    vi.stubEnv("AWS_EC2_METADATA_DISABLED", "true");
    const env = { AWS_PROFILE: "job", AWS_REGION: "us-east-1", BEDROCK_CUSTOM_HEADERS: "X-Key: 1" };
    await using server = await startModelServer(answer);

    await (await connectTo(server, { provider, env })).ask();

    const sent = sts.exchanges.map(({ form, headers }) => [
      form.get("WebIdentityToken"),
      headers["x-key"],
    ]);
    expect(sent).toEqual([["the-jobs-token", undefined]]);
    expect(server.requests[0].headers.authorization).toContain("=FROMSTS/");
  });

  test("takes the keys and the region of a profile", async () => {
    using folder = createTempFolder();
    const file = join(folder.path, "credentials");
    const fields = `aws_access_key_id=FROMPROFILE\naws_secret_access_key=${KEY}\nregion=ca-west-1`;
    writeFileSync(file, `[work]\n${fields}\n`);
    vi.stubEnv("AWS_SHARED_CREDENTIALS_FILE", file);
    vi.stubEnv("AWS_EC2_METADATA_DISABLED", "true");
    vi.stubEnv("AWS_REGION", undefined);
    await using server = await startModelServer(answer);

    await (await connectTo(server, { provider, env: { AWS_PROFILE: "work" } })).ask();

    expect(server.requests[0].headers.authorization).toMatch(/=FROMPROFILE\/\d+\/ca-west-1\//);
  });

  test.each([
    [
      "global.anthropic.claude-sonnet-5-5",
      [{ text: "a" }, { cachePoint: { type: "default" } }],
      "low",
    ],
    ["openai.gpt-oss-120b-1:0", [{ text: "a" }], "low"],
    ["meta.llama3-3-70b-instruct-v1:0", [{ text: "a" }], undefined],
  ])("gives %s the cache points and the effort that it takes", async (model, content, effort) => {
    await using server = await startModelServer(answer);
    const { ask, driver } = await connectTo(server, { provider, model });
    const marked = [
      { type: "text", text: "a", ...driver.promptCache?.marker },
      { type: "text", text: "" },
    ];

    await ask([new HumanMessage({ content: marked })], { effort: "low" });

    expect(server.requests).toMatchObject([{ effort, body: { messages: [{ content }] } }]);
  });

  test.each([
    [
      403,
      "User is not authorized to perform: bedrock:InvokeModelWithResponseStream",
      { stream: false },
    ],
    [
      400,
      "The maximum tokens you requested exceeds the model limit of 4096.",
      { maxOutputTokens: 4096 },
    ],
    [400, "This model doesn't support the outputConfig field.", { schemaName: undefined }],
  ])("learns from a %i that says %j", async (status, message, second) => {
    await using server = await startModelServer(({ index }) =>
      index ? answer() : { status, message },
    );
    expect((await (await connectTo(server, { provider })).ask()).text).toBe("ok");
    expect(server.requests[1]).toMatchObject(second);
  });

  test.each([
    [403, "The security token included in the request is expired", "rejected the key", true],
    [400, "The provided model identifier is invalid.", "inference profile", true],
    [400, "Input is too long for requested model.", "too long", false],
  ])("explains a %i that says %j", async (status, message, cure, fatal) => {
    await using server = await startModelServer(() => ({ status, message }));
    const error = await (await connectTo(server, { provider })).ask().catch((e) => e);
    expect([error.message, error.fatal]).toEqual([expect.stringContaining(cure), fatal]);
  });
});

describe("vertex", () => {
  test("trades a workload's identity for a token, once", async () => {
    const issued = JSON.stringify({ access_token: TOKEN, expires_in: 3600 });
    await using sts = await startTokenServer("application/json", issued);
    using folder = createTempFolder();
    const [file, credentials] = ["oidc", "credentials.json"].map((name) => join(folder.path, name));
    const account = {
      type: "external_account",
      audience: "a-pool",
      subject_token_type: "urn:ietf:params:oauth:token-type:jwt",
      token_url: sts.url,
      credential_source: { file },
    };
    writeFileSync(file, "the-jobs-token");
    writeFileSync(credentials, JSON.stringify(account));
    vi.stubEnv("GOOGLE_APPLICATION_CREDENTIALS", credentials);
    const env = {
      GOOGLE_CLOUD_PROJECT: "acme",
      GOOGLE_CLOUD_LOCATION: "europe-west4",
    };
    await using server = await startModelServer(answer);
    const { ask } = await connectTo(server, { provider: "vertex", model: "claude-opus-5@1", env });

    await Promise.all([ask(), ask()]);

    expect(sts.exchanges.map(({ form }) => form.get("subject_token"))).toEqual(["the-jobs-token"]);
    expect(server.requests[1]).toMatchObject({
      path: "/vertex/v1/projects/acme/locations/europe-west4/publishers/anthropic/models/claude-opus-5@1:streamRawPredict",
      headers: { authorization: `Bearer ${TOKEN}` },
    });
  });

  test("refuses a location that would name another host", async () => {
    const env = { GOOGLE_CLOUD_LOCATION: "other.invalid/" };
    await expect(connectModel(chooseModel({ provider: "vertex" }, env), env)).rejects.toThrow(
      "GOOGLE_CLOUD_LOCATION must be",
    );
  });
});
