import { execFile } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { promisify } from "node:util";
import { gunzipSync } from "node:zlib";
import { FakeListChatModel } from "@langchain/core/utils/testing";
import { Annotation, START, StateGraph } from "@langchain/langgraph";
import { describe, expect, onTestFinished, test } from "vitest";
import { observe, reportWait } from "../index.ts";
import { startTracing } from "./start.ts";

const TRACE_ID = "1234567890abcdef1234567890abcdef";
const TRACEPARENT = `00-${TRACE_ID}-1122334455667788-01`;

async function startCollector(answer = (response) => response.end()) {
  const requests = [];
  const server = createServer(async (request, response) => {
    requests.push({ url: request.url, headers: request.headers, body: await buffer(request) });
    answer(response, requests.length);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const close = () => server.close().closeAllConnections();
  onTestFinished(close);
  const endpoint = `http://127.0.0.1:${server.address().port}`;
  const env = { OTEL_EXPORTER_OTLP_ENDPOINT: endpoint, OTEL_EXPORTER_OTLP_PROTOCOL: "http/json" };
  const resourceSpans = () => requests.flatMap(({ body }) => JSON.parse(body).resourceSpans);
  const spans = () => resourceSpans().flatMap(({ scopeSpans }) => scopeSpans[0].spans);
  return { endpoint, env, requests, resourceSpans, spans, close };
}

/** Traces a graph of one node, as the CLI traces a review. */
async function traced(mode, env, { work = async () => {} } = {}) {
  const [lines, warnings] = [[], []];
  const io = {
    print: (line) => lines.push(line),
    warn: (text) => warnings.push(text),
    mask: String,
  };
  const tracing = await startTracing(mode, env, io);
  const builder = new StateGraph(Annotation.Root({ done: Annotation() }));
  builder.addNode("stage", () => work(lines).then(() => ({}))).addEdge(START, "stage");
  const graph = observe(builder.compile({ name: "review" }));
  await graph.invoke({}, { observers: [tracing.observer] });
  await graph.drain();
  await tracing.shutdown();
  await tracing.shutdown();
  return { lines, warnings };
}

const wait = () => reportWait({ reason: "slot", startedAt: Date.now(), endedAt: Date.now() });
const manyWaits = async () => {
  for (let count = 0; count < 9998; count++) await wait();
};

describe("console", () => {
  test("prints each span on one line as it ends", async () => {
    const work = async (lines) => {
      await wait();
      await expect.poll(() => lines).toHaveLength(1);
    };
    const { lines } = await traced("console", { TRACEPARENT }, { work });
    expect(lines).toHaveLength(3);
    expect(lines[2]).toMatch(
      new RegExp(
        String.raw`^\[span\] invoke_workflow review  [\d.]+ ms  ok  .*gen_ai.agent.name=review ` +
          String.raw`trace_id=${TRACE_ID} span_id=\w{16} parent_id=1122334455667788$`,
      ),
    );
  });
});

describe("otlp", () => {
  test("sends protobuf by default, with the headers and the compression asked for", async () => {
    const { endpoint, requests } = await startCollector();
    const { lines, warnings } = await traced("otlp", {
      OTEL_EXPORTER_OTLP_ENDPOINT: `${endpoint}/otlp/`,
      OTEL_EXPORTER_OTLP_HEADERS: "Authorization=Basic%20abc==,x-team=one",
      OTEL_EXPORTER_OTLP_TRACES_HEADERS: "X-Team=two",
      OTEL_EXPORTER_OTLP_COMPRESSION: "gzip",
    });
    expect([lines, warnings]).toEqual([[], []]);
    expect(requests).toMatchObject([{ url: "/otlp/v1/traces" }]);
    expect(requests[0].headers).toMatchObject({
      "content-type": "application/x-protobuf",
      "content-encoding": "gzip",
      authorization: "Basic abc==",
      "x-team": "two",
    });
    expect(gunzipSync(requests[0].body).includes("invoke_workflow review")).toBe(true);
  });

  test("sends JSON with its resource, and joins TRACEPARENT", async () => {
    const collector = await startCollector();
    const resource = { OTEL_SERVICE_NAME: "ci", OTEL_RESOURCE_ATTRIBUTES: "team=a%20b" };
    await traced("otlp", { ...collector.env, ...resource, TRACEPARENT });
    expect(collector.spans()).toMatchObject([
      { name: "stage", traceId: TRACE_ID },
      { name: "invoke_workflow review", traceId: TRACE_ID, parentSpanId: "1122334455667788" },
    ]);
    expect(collector.resourceSpans()[0].resource.attributes).toEqual(
      expect.arrayContaining([
        { key: "service.name", value: { stringValue: "ci" } },
        { key: "team", value: { stringValue: "a b" } },
      ]),
    );
  });

  test.each([
    { OTEL_SDK_DISABLED: "TRUE" },
    { OTEL_TRACES_EXPORTER: "none", OTEL_EXPORTER_OTLP_PROTOCOL: "grpc" },
    { OTEL_TRACES_SAMPLER: "always_off", TRACEPARENT },
    { OTEL_TRACES_SAMPLER: "parentbased_traceidratio", OTEL_TRACES_SAMPLER_ARG: "0" },
    { TRACEPARENT: TRACEPARENT.replace(/01$/, "00") },
  ])("sends nothing with %j", async (settings) => {
    const { env, requests } = await startCollector();
    const { warnings } = await traced("otlp", { ...env, ...settings });
    expect([requests, warnings]).toEqual([[], []]);
  });

  test.each([
    ["TRACEPARENT", { TRACEPARENT: "nonsense" }],
    ["OTEL_TRACES_SAMPLER", { OTEL_TRACES_SAMPLER: "xray" }],
    [
      "OTEL_TRACES_SAMPLER_ARG",
      { OTEL_TRACES_SAMPLER: "traceidratio", OTEL_TRACES_SAMPLER_ARG: "5%" },
    ],
  ])("warns of a bad %s, and still exports", async (name, settings) => {
    const { env, spans } = await startCollector();
    const { warnings } = await traced("otlp", { ...env, ...settings });
    expect(warnings).toEqual([expect.stringContaining(`${name} is not`)]);
    expect(spans()).toHaveLength(2);
  });

  test.each([
    [undefined, false],
    ["NO_CONTENT", false],
    ["EVENT_ONLY", false],
    ["SPAN_ONLY", true],
  ])("with content set to %s, a prompt is sent: %s", async (choice, isSent) => {
    const { env, spans } = await startCollector();
    const work = () => new FakeListChatModel({ responses: ["ok"] }).invoke("the diff");
    await traced("otlp", { ...env, OTEL_INSTRUMENTATION_GENAI_CAPTURE_CONTENT: choice }, { work });
    expect(spans()).toHaveLength(3);
    expect(JSON.stringify(spans()).includes("the diff")).toBe(isSent);
  });

  test("loses none of 10,000 spans", async () => {
    const { env, spans } = await startCollector();
    const { warnings } = await traced("otlp", env, { work: manyWaits });
    expect(warnings).toEqual([]);
    expect(new Set(spans().map(({ spanId }) => spanId)).size).toBe(10_000);
  });

  test("tries again when the collector is busy", async () => {
    const busyOnce = (response, count) => response.writeHead(count === 1 ? 503 : 200).end();
    const { env, requests } = await startCollector(busyOnce);
    expect((await traced("otlp", env)).warnings).toEqual([]);
    expect(requests).toHaveLength(2);
  });

  test.each([
    ["30000", []],
    ["100", [expect.stringContaining("no answer in time")]],
  ])("gives a slow collector the timeout of %s ms", async (timeout, warnings) => {
    const { env } = await startCollector((response) => setTimeout(() => response.end(), 2600));
    const ran = await traced("otlp", { ...env, OTEL_EXPORTER_OTLP_TIMEOUT: timeout });
    expect(ran.warnings).toEqual(warnings);
  });

  test.each([
    [
      "refuses",
      (response) => response.writeHead(401, "hunter2").end(),
      /^2 of 2 spans .*\(HTTP 401\)\./,
    ],
    ["drops the connection", (response) => response.destroy(), /^2 of 2 spans .*\(ECONNRESET\)/],
    [
      "asks for a long pause",
      (response) => response.writeHead(429, { "retry-after": "600" }).end(),
      /^2 of 2 spans .*retryable status/,
    ],
  ])("a collector that %s costs one warning", async (_, answer, warning) => {
    const { env } = await startCollector(answer);
    expect((await traced("otlp", env)).warnings).toEqual([expect.stringMatching(warning)]);
  });

  test("a dead collector costs one warning, which holds no credentials", async () => {
    const { endpoint, close } = await startCollector();
    close();
    const env = { OTEL_EXPORTER_OTLP_ENDPOINT: endpoint.replace("//", "//user:hunter2@") };
    expect((await traced("otlp", env)).warnings).toEqual([
      expect.stringContaining(`2 of 2 spans were not accepted at ${endpoint} (ECONNREFUSED)`),
    ]);
  });

  test("a hanging collector can't keep the process alive, however many batches wait", async () => {
    const { env } = await startCollector((response, count) => {
      if (count % 2) return;
      const trickle = setInterval(() => response.write(" "), 100);
      response.writeHead(500).on("close", () => clearInterval(trickle));
    });
    const script = `
      import { startTracing } from "./start.ts";
      const { observer, shutdown } = await startTracing("otlp", process.env, { warn: console.warn });
      for (let id = 0; id < 10000; id++) {
        const span = { kind: "node", id, name: "stage", time: Date.now(), attributes: {} };
        for (const phase of ["started", "completed"]) await observer.onSpan({ ...span, phase });
      }
      await shutdown();`;
    // No timeout ends a reply that trickles in, so the shutdown must.
    const { stderr } = await promisify(execFile)(
      process.execPath,
      ["--conditions=@revtrace/source", "--input-type=module", "--eval", script],
      {
        cwd: import.meta.dirname,
        env: { ...env, OTEL_EXPORTER_OTLP_TIMEOUT: "0" },
        timeout: 25_000,
      },
    );
    expect(stderr.match(/^.* spans .*$/gm)).toEqual([
      expect.stringMatching(/^10000 of 10000 spans .*\(no answer in time\)/),
    ]);
  });
});
