import { join } from "node:path";
import { expect, test } from "vitest";
import { CollectorSettingError, readCollector } from "./collector.ts";

test("empty variables mean the defaults", async () => {
  const collector = await readCollector({ OTEL_EXPORTER_OTLP_ENDPOINT: " " });
  expect(collector.url.href).toBe("http://localhost:4318/v1/traces");
  expect(collector).toMatchObject({
    protocol: "http/protobuf",
    compression: "none",
    timeoutMs: 2400,
  });
});

test("the variables for traces win, and their endpoint is used as it is", async () => {
  const collector = await readCollector({
    OTEL_EXPORTER_OTLP_ENDPOINT: "https://all.example",
    OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: "https://traces.example/in?tenant=1",
    OTEL_EXPORTER_OTLP_PROTOCOL: "grpc",
    OTEL_EXPORTER_OTLP_TRACES_PROTOCOL: "http/json",
  });
  expect(collector.url.href).toBe("https://traces.example/in?tenant=1");
  expect(collector.protocol).toBe("http/json");
});

test.each([
  ["PROTOCOL", "grpc", "Set it to http/protobuf or http/json"],
  ["TRACES_PROTOCOL", "hunter2", "unknown protocol"],
  ["ENDPOINT", "hunter2:4318", "Give it with its scheme"],
  ["HEADERS", "Authorization: Bearer hunter2", "name=value pairs"],
  ["HEADERS", "key=hunter2%0Amore", "name=value pairs"],
  ["TIMEOUT", "10s", "in milliseconds"],
  ["COMPRESSION", "zstd", "gzip or none"],
  ["CERTIFICATE", join(import.meta.dirname, "missing.pem"), "ENOENT"],
])("a bad %s is named, with its cure and without its value", async (suffix, value, cure) => {
  const name = `OTEL_EXPORTER_OTLP_${suffix}`;
  const error = await readCollector({ [name]: value }).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(CollectorSettingError);
  expect(error.message).toContain(name);
  expect(error.message).toContain(cure);
  expect(error.message).not.toContain("hunter2");
});
