import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createTempFolder, createTempRepository } from "@revtrace/testkit";
import { expect, it } from "vitest";
import { findRepository } from "./index.ts";

const STORE = "node_modules/.pnpm/pad@1.0.0/node_modules/pad";
const SITE = ".venv/lib/python3.12/site-packages";
const GEMS = "vendor/bundle/ruby/3.3.0";
const SOURCES = {
  pad: `${STORE}/lib/pad.js`,
  "@shop/ui": "web/node_modules/@shop/ui/index.ts",
  "tiny-http": `${SITE}/tiny_http/client.py`,
  six: `${SITE}/six.py`,
  rack: `${GEMS}/gems/rack-3.0.0/lib/rack.rb`,
  "acme/log": "vendor/acme/log/src/Log.php",
  "example.com/uuid": "vendor/example.com/uuid/uuid.go",
  serde: "vendor/serde/src/lib.rs",
  plug: "deps/plug/lib/plug.ex",
};

async function install(more = {}) {
  const repository = createTempRepository({
    ".gitignore": "node_modules\n.venv\nvendor\ndeps\nlocal\n",
    "web/package.json": "{}",
  });
  repository.write({
    ...Object.fromEntries(Object.values(SOURCES).map((path) => [path, "source"])),
    [`${STORE}/package.json`]: "{}",
    "web/node_modules/@shop/ui/package.json": "{}",
    [`${SITE}/tiny_http-1.dist-info/RECORD`]: "tiny_http/client.py,sha256=x,6\r\nsix.py,,\r\n",
    [`${GEMS}/specifications/rack-3.0.0.gemspec`]: "x",
    "vendor/acme/log/composer.json": "{}",
    "vendor/modules.txt": "# example.com/uuid v1.0.0\nexample.com/uuid\n",
    "vendor/serde/.cargo-checksum.json": "{}",
    "deps/plug/hex_metadata.config": "x",
    ...more,
  });
  const link = (path, target) => symlinkSync(target, join(repository.path, path));
  link("node_modules/pad", ".pnpm/pad@1.0.0/node_modules/pad");
  const base = repository.git("rev-parse", "HEAD").trim();
  const workspace = (await findRepository(repository.path)).workspaceAt({ base, head: base });
  return { repository, workspace, link, [Symbol.dispose]: () => repository[Symbol.dispose]() };
}

it("finds and reads what each package manager installed", async () => {
  using installed = await install({ [`${STORE}/node_modules/other/index.js`]: "x" });
  const { workspace } = installed;
  for (const [name, path] of Object.entries(SOURCES)) {
    expect(await workspace.listDependency(name)).toEqual([path]);
    expect(await workspace.readDependency(path)).toEqual({ path, text: "source" });
  }
  expect(await workspace.readDependency("node_modules/pad/lib/pad.js")).toEqual({
    path: SOURCES.pad,
    text: "source",
  });
});

it("reads nothing but a package's own source, wherever a path or a link leads", async () => {
  const others = [
    ...[".env", ".npmrc", "key.pem", "auth.json", ".config.js", ".cache/a.js"].map(
      (name) => `${STORE}/${name}`,
    ),
    "node_modules/loose.js",
    "node_modules/notes/passwords.js",
    "node_modules/.cache/a.js",
    `${SITE}/sitecustomize.py`,
    "vendor/mine/keys/keys.php",
    "local/settings.js",
  ];
  using installed = await install({
    ...Object.fromEntries(others.map((path) => [path, "private"])),
    "node_modules/.cache/package.json": "{}",
    "local/package.json": "{}",
  });
  const { repository, workspace, link } = installed;
  using outside = createTempFolder();
  for (const name of ["package.json", "a.js"]) writeFileSync(join(outside.path, name), "private");
  link("node_modules/away", outside.path);
  link("node_modules/own", "../local");
  link(`${STORE}/settings.js`, join(repository.path, "local/settings.js"));
  link(`${STORE}/env.js`, ".env");
  const paths = [
    ...others,
    "node_modules/away/a.js",
    "node_modules/own/settings.js",
    "node_modules/pad/settings.js",
    "node_modules/pad/env.js",
    "node_modules/pad/../../local/settings.js",
    "node_modules/pad/\0.js",
    join(repository.path, SOURCES.pad),
  ];
  for (const path of paths) expect(await workspace.readDependency(path), path).toBeNull();
  for (const name of ["away", "own", "../local", "*", ".cache", ""]) {
    expect(await workspace.listDependency(name), name).toEqual([]);
  }
});

it("reads no installed copy of a local folder, which holds its private files too", async () => {
  const pnpm = "node_modules/.pnpm/keys@file+local/node_modules/keys";
  const copies = [
    `${SITE}/shop/local_settings.py`,
    "node_modules/alias/keys.js",
    `${pnpm}/keys.js`,
    "vendor/shop/core/keys.php",
    "vendor/example.com/shop/keys.go",
  ];
  using installed = await install({
    ...Object.fromEntries(copies.map((path) => [path, "private"])),
    [`${SITE}/shop-1.dist-info/RECORD`]: "shop/local_settings.py,,\n",
    [`${SITE}/shop-1.dist-info/direct_url.json`]: '{"dir_info": {}, "url": "file:///shop"}',
    "lib/package.json": '{"name": "shop-lib"}',
    "node_modules/alias/package.json": '{"name": "shop-lib"}',
    [`${pnpm}/package.json`]: "{}",
    "core/composer.json": '{"name": "shop/core"}',
    "vendor/shop/core/composer.json": '{"name": "shop/core"}',
    "vendor/modules.txt":
      "# example.com/shop v0.0.0 => ./shop\n## explicit\nexample.com/shop\n# example.com/uuid v1.0.0 => example.com/fork v1.0.1\nexample.com/uuid\n",
  });
  const { workspace } = installed;
  for (const path of copies) expect(await workspace.readDependency(path), path).toBeNull();
  for (const path of Object.values(SOURCES))
    expect(await workspace.readDependency(path), path).not.toBeNull();
});

it("refuses a copy of a folder that is ignored, or outside the repository", async () => {
  const copies = ["node_modules/keys/index.js", "vendor/shop/keys/Keys.php"];
  using installed = await install({
    ...Object.fromEntries(copies.map((path) => [path, "private"])),
    "package.json": '{"dependencies": {"keys": "file:./local", "pad": "^1.0.0"}}',
    "node_modules/keys/package.json": '{"name": "another-name"}',
    "composer.json": "{}",
    "composer.lock":
      '{"packages": [{"name": "shop/keys", "dist": {"type": "path", "url": "../keys"}}]}',
    "vendor/shop/keys/composer.json": '{"name": "shop/keys"}',
  });
  const { workspace } = installed;
  for (const path of copies) expect(await workspace.readDependency(path), path).toBeNull();
  for (const path of Object.values(SOURCES))
    expect(await workspace.readDependency(path), path).not.toBeNull();
});

it("leaves a committed file to git, which may keep it encrypted", async () => {
  using installed = await install();
  installed.repository.git("add", "--force", SOURCES.serde);
  expect(await installed.workspace.readDependency(SOURCES.serde)).toBeNull();
});
