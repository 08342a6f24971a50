import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { BUGGY_CART, findsBug, openScene, SECRETS } from "./testing/scene.ts";

const SLOW = { timeout: 180_000 };

const lockfile = (version) => {
  const resolved = `https://registry.example.com/hono/-/hono-${version}.tgz`;
  const packages = { "node_modules/hono": { version, resolved } };
  return `${JSON.stringify({ name: "shop", lockfileVersion: 3, packages }, null, 2)}\n`;
};
const filesAt = (version) => ({
  "package.json": manifest(version),
  "package-lock.json": lockfile(version),
});
const manifest = (version) =>
  `${JSON.stringify({ name: "shop", dependencies: { express: "^5.1.0", hono: `^${version}`, zod: "^4.1.0" } }, null, 2)}\n`;

/** Laid out as a bot does: release notes and commits in HTML, far longer than the diff. */
function botDescription(from, to) {
  const home = "https://github.com/honojs/hono";
  const items = [
    "fix(router) match trailing slashes",
    "perf(jsx) skip needless escaping",
    "docs update the migration guide",
    "feat(cookie) allow partitioned cookies",
    "chore bump dev tools",
    "fix(types) infer nested routes",
  ].map(
    (title, at) =>
      `<li>${title} by <a href="https://github.com/someone"><code>@someone</code></a> in <a href="${home}/pull/${at}">honojs/hono#${at}</a></li>`,
  );
  return `Bumps [hono](${home}) from ${from} to ${to}.\n<details>\n<summary>Release notes</summary>\n<p><em>Sourced from <a href="${home}/releases">hono's releases</a>.</em></p>\n<blockquote>\n<h2>What's Changed</h2>\n<ul>\n${[...items, ...items].join("\n")}\n</ul>\n</blockquote>\n</details>`;
}

async function openBots() {
  const scene = await openScene({ files: filesAt("4.6.0") });
  const { repository, forge } = scene;
  return {
    ...scene,
    bump(from, to) {
      scene.push(`bump-${to}`, filesAt(to));
      const text = { title: `Bump hono from ${from} to ${to}`, body: botDescription(from, to) };
      return forge.openPullRequest({ head: `bump-${to}`, author: "dependabot[bot]", ...text });
    },
    merge(pull) {
      const before = repository.git("rev-parse", "main").trim();
      repository.git("switch", "--quiet", "main");
      repository.git("merge", "--quiet", "--no-ff", "--no-edit", pull.headSha);
      pull.edit({ state: "closed" });
      return forge.pushEvent({ before });
    },
  };
}

test("bots' pull requests share a review through the default branch's run", SLOW, async () => {
  const { bump, merge, workflow, actions } = await openBots();
  const first = bump("4.6.0", "4.6.1");
  expect((await workflow(first.event())).report().etrace.miss).toBe(1);
  // The first one's cache is out of its sight.
  const rival = bump("4.6.0", "4.6.2");
  expect((await workflow(rival.event())).report().etrace.miss).toBe(1);

  await workflow(merge(first));
  expect(actions.cache.at(-1).scope).toBe("refs/heads/main");
  const second = bump("4.6.1", "4.6.3");
  const shared = await workflow(second.event());
  expect([shared.calls, shared.exitCode]).toEqual([["skeleton"], 0]);

  // The full review stays in the chain of saved states.
  expect((await workflow(merge(second))).calls).toEqual(["skeleton"]);
  expect((await workflow(bump("4.6.3", "4.7.0").event())).calls).toEqual(["skeleton"]);
  expect((await workflow(bump("4.6.3", "5.0.0").event())).calls).not.toContain("skeleton");
});

test(
  "a privileged run reads the default branch's state, and adds nothing to it",
  SLOW,
  async () => {
    const { bump, merge, workflow, step, actions } = await openBots();
    await workflow(merge(bump("4.6.0", "4.6.1")));
    const { folder } = actions.cache.at(-1);
    const before = readFileSync(join(folder, "state"));

    const inputs = { "state-folder": folder, "state-secret": SECRETS.REVTRACE_STATE_SECRET };
    const ran = await step(bump("4.6.1", "4.6.2").event("pull_request_target"), { inputs });
    expect([ran.calls, ran.outputs["state-changed"]]).toEqual([["skeleton"], "false"]);
    expect(readFileSync(join(folder, "state")).equals(before)).toBe(true);
  },
);

test("a clean result that a pull request's own job plants is ignored", SLOW, async () => {
  let isHonest = false;
  const script = { logic: (request) => (isHonest ? findsBug().logic(request) : undefined) };
  const { forge, push, step, workflow, actions, newRunner } = await openScene({ script });
  push("feature", { "cart.py": BUGGY_CART });
  const pull = forge.openPullRequest({ head: "feature" });
  const { temp: folder } = newRunner();
  const own = {
    "state-folder": folder,
    "state-secret": "a secret that its author made up",
    post: "false",
  };
  await step(pull.event(), { inputs: own });
  isHonest = true;
  // It would pass the change, if it were believed.
  expect(await step(pull.event(), { inputs: own })).toMatchObject({ exitCode: 0, calls: [] });

  writeFileSync(join(folder, "etrace.sqlite"), "planted");
  actions.save(pull.event().env.GITHUB_REF, "revtrace-state-planted", folder);
  const reviewed = await workflow(pull.event());
  expect(reviewed.said).toMatch(/^notice: The restored state was ignored: it was not signed/m);
  expect([reviewed.exitCode, reviewed.outputs.critical]).toEqual([1, "1"]);
  // The honest state takes its place.
  expect(await workflow(pull.event())).toMatchObject({ exitCode: 1, calls: [] });
});

test("without the secret, even honest state is ignored, and none is saved", SLOW, async () => {
  const { forge, push, workflow, actions } = await openScene();
  push("feature", { "cart.py": BUGGY_CART });
  const pull = forge.openPullRequest({ head: "feature" });
  await workflow(pull.event());

  const ran = await workflow(pull.event(), { secrets: { ...SECRETS, REVTRACE_STATE_SECRET: "" } });
  expect(ran.said).toMatch(/^notice: The restored state was ignored.*no state-secret/m);
  expect(ran.calls).toContain("logic");
  expect([actions.cache.length, pull.threads.length]).toEqual([1, 1]);
});
