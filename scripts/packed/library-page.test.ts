import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { sql, startPGlite } from "@revtrace/postgres/testing";
import { beforeAll, expect, inject, test } from "vitest";
import { startRegistry } from "./registry.ts";
import { openScene } from "./scene.ts";
import { asUser, CHECKOUT, listImports, newProject, readJson, typeCheck } from "./user.ts";

const PAGE = readFileSync(join(CHECKOUT, "docs/library.md"), "utf8");
const INSTALL_LINE = /^```sh\n(npm install .*?)\n```$/ms.exec(PAGE)[1];

/** By heading. A section's blocks make one program, as the page says. */
const EXAMPLES = Object.fromEntries(
  PAGE.split(/^##? /m).flatMap((section) => {
    const blocks = [...section.matchAll(/^```[jt]s\n(.*?)^```$/gms)].map(([, code]) => code);
    return blocks.length > 0 ? [[section.split("\n")[0], blocks.join("\n")]] : [];
  }),
);

/** What each example prints in the scene. */
const OUTPUTS = {
  "The library": /^cart.py:6 The first item is skipped$/m,
  "A reviewer": /^success\n.*^\+ {4}return tax_on\(items\)$/ms,
  "Posting a review": /^posted$/,
  Middleware: /^A scripted summary.$/,
  "The store": /^$/,
  Observers: /^\[ 'shout' \] 0\n\[ 'model_request' \]\nHello!$/,
};

const built = inject("built");
const project = newProject(built);

beforeAll(async () => {
  // Our scope points at an empty registry, so a package that the line leaves out fails it.
  await using registry = await startRegistry();
  writeFileSync(join(project, ".npmrc"), `@revtrace:registry=${registry.url}\n`);
  const line = INSTALL_LINE.replaceAll("/tmp/revtrace", () => '"$1"');
  await asUser("bash", ["-c", line, "bash", built.folder], { cwd: project });
  await asUser("npm", ["install", "--save-dev", "@types/node@24"], { cwd: project });
}, 600_000);

test("the library page's install line provides every package that its examples import", () => {
  const imported = listImports(Object.values(EXAMPLES).join("\n"));
  expect(imported).toEqual(expect.arrayContaining(["@revtrace/engine", "langchain"]));
  const { dependencies } = readJson(project, "package.json");
  expect(imported.filter((name) => !(name in dependencies))).toEqual([]);
  expect(Object.keys(EXAMPLES)).toEqual(Object.keys(OUTPUTS));
});

test.for(Object.keys(EXAMPLES))("the example under %s compiles and runs", async (heading) => {
  const file = join(project, "example.mts");
  writeFileSync(file, EXAMPLES[heading]);
  await typeCheck(project, file);

  await using scene = await openScene();
  await using database = heading === "The store" ? await startPGlite() : undefined;
  const { stdout, stderr, exitCode } = await asUser("node", [file, scene.pull.url], {
    cwd: scene.repository.path,
    env: { ...scene.env, REVTRACE_DATABASE_URL: database?.url },
    reject: false,
  });
  // The engine's example exits 1, since the scene has findings.
  expect(exitCode, stderr).toBe(heading === "The library" ? 1 : 0);
  expect(stdout, stderr).toMatch(OUTPUTS[heading]);
  if (database) expect(await sql(database.url, "SELECT 1 FROM revtrace.runs")).toHaveLength(1);
});
