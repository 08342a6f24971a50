// Holds the testkit's GitLab against GitLab's own description of its API, in OpenAPI 2 or 3:
//   node --conditions=@revtrace/source scripts/check-gitlab-stand-in.js PATH/openapi_v2.yaml
// It calls each route, and compares the names and types of what was sent and answered.
import { readFileSync } from "node:fs";
import { createTempRepository, startGitLabServer } from "@revtrace/testkit";
import { parse } from "yaml";

const [file] = process.argv.slice(2);
if (!file) throw new Error("Pass the path of a file from doc/api/openapi/ in GitLab's repository.");
const description = parse(readFileSync(file, "utf8"), { uniqueKeys: false, maxAliasCount: -1 });

const resolve = (schema) =>
  schema?.$ref
    ?.split("/")
    .slice(1)
    .reduce((node, key) => node[key], description) ?? schema;
const typeOf = (value) =>
  Array.isArray(value) ? "array" : Number.isInteger(value) ? "integer" : typeof value;

/** How `value` differs from its schema. A list's schema is often given as that of one item. */
function compare(value, given, at) {
  const schema = resolve(given);
  if (value === null) return [];
  if (!schema) return [`${at} is not described`];
  if (Array.isArray(value))
    return value.flatMap((item) => compare(item, schema.items ?? schema, at));
  if (schema.type && schema.type !== typeOf(value))
    return [`${at} is ${typeOf(value)}, described as ${schema.type}`];
  if (schema.enum && !schema.enum.includes(value)) return [`${at} can't be ${value}`];
  if (!schema.properties) return [];
  return Object.entries(value).flatMap(([key, one]) =>
    compare(one, schema.properties[key], `${at}.${key}`),
  );
}

/** The route with the fewest placeholders wins, as `members/all` does over `members/{id}`. */
function findOperation(method, path) {
  const [route] = Object.keys(description.paths)
    .filter((each) =>
      new RegExp(`^${each.replace(/\{\w+\}/g, "[^/]+").replace(/[()*]/g, "\\$&")}$`).test(path),
    )
    .sort((a, b) => a.split("{").length - b.split("{").length);
  return description.paths[route]?.[method.toLowerCase()];
}

const inJson = (holder) => holder?.schema ?? holder?.content?.["application/json"]?.schema;

function compareRequest({ parameters = [], requestBody }, query, body) {
  const schema = inJson(parameters.find((one) => one.in === "body") ?? requestBody);
  const known = [
    ...parameters.map(({ name }) => name),
    ...Object.keys(resolve(schema)?.properties ?? {}),
  ];
  const unknown = [...query.keys()].filter((name) => !known.includes(name));
  return [
    ...unknown.map((name) => `?${name} is not described`),
    ...(body ? compare(body, schema, "request") : []),
  ];
}

using repository = createTempRepository({ "a.txt": "a\n" });
repository.git("switch", "--quiet", "--create", "feature");
repository.commit("Change", { "a.txt": "b\n" });
await using gitlab = await startGitLabServer(repository);
gitlab.openMergeRequest({ head: "feature" });

async function call(method, path, body) {
  const url = new URL(`${gitlab.url}/api/v4${path}`);
  const headers = { "private-token": gitlab.token };
  const response = await fetch(url, { method, headers, body: JSON.stringify(body) });
  const reply = await response.json();
  if (!response.ok) throw new Error(`${method} ${path}: ${JSON.stringify(reply)}`);
  const operation = findOperation(method, url.pathname);
  const schema = inJson(operation?.responses[response.status]);
  const differences = operation
    ? [
        ...compareRequest(operation, url.searchParams, body),
        ...(schema ? compare(reply, schema, "reply") : []),
      ]
    : [];
  const agreement = schema ? "agrees" : "agrees, but its reply is not described";
  report(`${method} ${path}`, differences, operation ? agreement : "not described");
  return reply;
}

function report(what, differences, otherwise) {
  console.log(`${what}: ${[...new Set(differences)].join("; ") || otherwise}`);
  // The description calls every field that GitLab left untyped a string.
  if (differences.some((one) => !one.endsWith("described as string"))) process.exitCode = 1;
}

const project = "/projects/7";
const request = `${project}/merge_requests/1`;
const user = await call("GET", "/user");
await call("GET", `${project}/members/all/${user.id}`);
await call("GET", `${project}/merge_requests`);
const { diff_refs } = await call("GET", request);
await call("GET", `${request}/diffs?per_page=30&page=1`);
const [blob] = await call("GET", `${project}/repository/tree?ref=main&recursive=true&per_page=100`);
await call("GET", `${project}/repository/blobs/${blob.id}`);
await call("GET", `${project}/repository/files/a.txt?ref=main`);

// The SHA-1 of "a.txt", and the line's place on each side.
const end = { line_code: "cfc7b4885384957ae445bc14914d4588f607651c_2_1", type: "new", new_line: 1 };
const line = { old_path: "a.txt", new_path: "a.txt", new_line: 1, line_range: { start: end, end } };
const position = { position_type: "text", ...diff_refs, ...line };
const text = { body: "Text" };
const thread = await call("POST", `${request}/discussions`, { ...text, position });
await call("GET", `${request}/discussions?per_page=100`);
await call("PUT", `${request}/discussions/${thread.id}?resolved=true`);
await call("PUT", `${request}/discussions/${thread.id}/notes/${thread.notes[0].id}`, text);
const note = await call("POST", `${request}/notes`, text);
await call("PUT", `${request}/notes/${note.id}`, text);
gitlab.state.discussions.at(-1).notes[0].awards.push({ username: "a", name: "thumbsdown" });
await call("GET", `${request}/notes/${note.id}/award_emoji?per_page=100`);

// Older descriptions leave discussions out, but a draft takes the same position.
const draft = findOperation("POST", `/api/v4${request}/draft_notes`);
report(
  "A position, as a draft's",
  compareRequest(draft, new URLSearchParams(), { position }),
  "agrees",
);
