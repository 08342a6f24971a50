import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, inject, test } from "vitest";
import { startRegistry } from "./registry.ts";
import { openScene } from "./scene.ts";
import {
  asUser,
  CHECKOUT,
  listImports,
  manifestOf,
  newProject,
  REPOSITORY,
  readJson,
  releaseOf,
  tarballOf,
  typeCheck,
} from "./user.ts";

const built = inject("built");
const names = releaseOf(built).packages.map(({ name }) => name);
const isOurs = (name) => /^(@revtrace\/|revtrace$)/.test(name);
const tool = (name) => join(CHECKOUT, "scripts/node_modules/.bin", name);
const specifiersOf = ({ name, exports }) =>
  Object.keys(exports).map((path) => name + path.slice(1));

function listExports(specifiers) {
  return `for (const specifier of ${JSON.stringify(specifiers)}) {
    const found = Object.keys(await import(specifier)).map((name) => name + ": 0");
    console.log("({ %s }) satisfies Record<keyof typeof import('%s'), 0>;", found.join(), specifier);
  }`;
}

/** The package, and those of ours that it declares, however deep. */
async function withDeclared(name) {
  const { dependencies = {} } = await manifestOf(tarballOf(built, name));
  const deeper = await Promise.all(Object.keys(dependencies).filter(isOurs).map(withDeclared));
  return [...new Set([name, ...deeper.flat()])];
}

/** Our scope points at an empty registry, so none of it can come from anywhere but a tarball. */
async function install(project, ...specs) {
  await using registry = await startRegistry();
  await asUser("npm", ["install", `--@revtrace:registry=${registry.url}`, ...specs], {
    cwd: project,
  });
  const locked = Object.entries(readJson(project, "package-lock.json").packages);
  for (const [path, { resolved }] of locked) {
    if (isOurs(path.split("node_modules/").at(-1))) expect(resolved).toMatch(/^file:/);
  }
}

test("every package under packages/ is released, unless it is private", () => {
  const manifests = readdirSync(join(built.source, "packages")).map((folder) =>
    readJson(built.source, "packages", folder, "package.json"),
  );
  const expected = manifests.filter((it) => !it.private).map(({ name }) => name);
  expect(names.toSorted()).toEqual([...expected, "revtrace"].sort());
});

test.concurrent.for(names)("%s is packed with what users need, and no more", async (name) => {
  const tarball = tarballOf(built, name);
  const manifest = await manifestOf(tarball);
  const files = (await asUser("tar", ["-tzf", tarball])).stdout
    .replace(/^package\//gm, "")
    .split("\n");

  expect(files).toEqual(expect.arrayContaining(["LICENSE", "README.md"]));
  // The CLI's eval suite is a feature, and some of its changes are to tests.
  const own = files.filter((file) => !file.startsWith("dist/eval-suite/"));
  expect(
    own.filter((file) => /^src\/|\b(test|testing|fixtures?)\b|(?<!\.d)\.ts$/.test(file)),
  ).toEqual([]);
  expect(JSON.stringify(manifest)).not.toMatch(/workspace:|@revtrace\/source|unpublished/);
  expect(manifest.repository.url).toBe(`git+https://github.com/${REPOSITORY}.git`);
  expect(readJson(built.source, manifest.repository.directory, "package.json").name).toBe(name);
  const shared = /^(@langchain\/|langchain$|@opentelemetry\/api$)/;
  expect(Object.keys(manifest.dependencies ?? {}).filter((it) => shared.test(it))).toEqual([]);

  if (manifest.exports) {
    const { dependencies, peerDependencies } = manifest;
    const declared = Object.keys({ ...dependencies, ...peerDependencies });
    const code = await asUser("tar", [
      "-xzOf",
      tarball,
      ...files.filter((it) => /^dist\/.*\.[jt]s$/.test(it)).map((it) => `package/${it}`),
    ]);
    expect(listImports(code.stdout).filter((it) => !declared.includes(it))).toEqual([]);
    const named = code.stdout + JSON.stringify(manifest.imports ?? {});
    expect(
      Object.keys(dependencies ?? {}).filter((it) => !RegExp(`["'\`]${it}["'/]`).test(named)),
    ).toEqual([]);
  }

  await asUser(tool("publint"), ["run", "--strict", tarball]);
  if (manifest.exports) await asUser(tool("attw"), ["--profile=esm-only", tarball]);
});

describe.concurrent.for(names.filter((name) => name !== "revtrace"))("%s", (name) => {
  test("installs alone, and its README's example prints what the README says", async () => {
    const project = newProject(built);
    const node = (...args) => asUser("node", args, { cwd: project });
    const declared = await withDeclared(name);
    await install(project, ...declared.map((it) => tarballOf(built, it)));
    const installed = readdirSync(join(project, "node_modules/@revtrace"));
    expect(installed.map((it) => `@revtrace/${it}`).sort()).toEqual(declared.sort());

    const home = join(project, "node_modules", name);
    const manifest = readJson(home, "package.json");
    const optional = Object.keys(manifest.peerDependenciesMeta ?? {});
    expect(optional.filter((peer) => existsSync(join(project, "node_modules", peer)))).toEqual([]);
    await node("--eval", `await import("${name}")`);

    const readme = readFileSync(join(home, "README.md"), "utf8");
    const [, example, output] = /^```ts\n(.*?)^```\n.*?^```text\n(.*?)\n```$/ms.exec(readme);
    const imported = listImports(example);
    const { devDependencies } = readJson(
      built.source,
      manifest.repository.directory,
      "package.json",
    );
    const extras = [...imported, ...optional].filter(
      (it) => !existsSync(join(project, "node_modules", it)),
    );
    await install(project, "@types/node@24", ...extras.map((it) => `${it}@${devDependencies[it]}`));

    writeFileSync(join(project, "example.ts"), example);
    // It compiles only if the declarations promise just the values that each entry point has.
    const lines = await node("--eval", listExports(specifiersOf(manifest)));
    writeFileSync(join(project, "exports.ts"), lines.stdout);
    await typeCheck(project, "example.ts", "exports.ts");

    await using scene = await openScene();
    const { stdout } = await asUser("node", [join(project, "example.ts"), scene.pull.url], {
      cwd: scene.repository.path,
      env: scene.env,
    });
    expect(stdout).toBe(output);
  });
});

test("a provider whose client is not installed says which to install", async () => {
  const project = newProject(built);
  await install(
    project,
    ...(await withDeclared("@revtrace/models")).map((it) => tarballOf(built, it)),
  );
  const script = `
    import { chooseModel, connectModel } from "@revtrace/models";
    await connectModel(chooseModel({ provider: "anthropic" }, {}), {}).catch(({ message }) => console.log(message));`;
  const { stdout } = await asUser("node", ["--eval", script], { cwd: project });
  expect(stdout).toContain("npm install @langchain/anthropic");
});

test("every grammar is installed, with no script to run", async () => {
  const project = newProject(built);
  await install(
    project,
    ...(await withDeclared("@revtrace/analyzers")).map((it) => tarballOf(built, it)),
  );
  const locked = Object.entries(readJson(project, "package-lock.json").packages);
  expect(locked.filter(([, { hasInstallScript }]) => hasInstallScript)).toEqual([]);
  const script = `console.log((await import("@revtrace/analyzers")).grammarFiles().join())`;
  const { stdout } = await asUser("node", ["--eval", script], { cwd: project });
  expect(stdout).toContain("tree-sitter-kotlin.wasm");
});
