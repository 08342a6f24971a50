// Writes a new set of samples with the built CLI and Action. Usage: write.ts NAME
import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { openCarriedStore } from "@revtrace/engine/internal";
import { PRReviewETraceStore } from "@revtrace/etrace-cache";
import { createTempFolder } from "@revtrace/testkit";
import { copyReplacing, resetTimes } from "./files.ts";
import { openStage } from "./stage.ts";
import {
  BUGGY_CART,
  CART,
  FULL_CONFIG,
  PLACEHOLDERS,
  REASON,
  SAMPLES,
  SCOPE,
  STATE_SECRET,
} from "./story.ts";

const name = process.argv[2] ?? "";
if (!/^\w[\w.-]*$/.test(name) || existsSync(join(SAMPLES, name))) {
  console.error("Give a name that no set has, such as the next version. A set is never rewritten.");
  process.exit(2);
}

await using stage = await openStage();
using set = createTempFolder();
const { repository, json } = stage;
// The story's findings are high and medium, and each command must end well.
const modelFlags = [...stage.modelFlags, "--fail-on", "critical"];
const inSet = (path: string): string => join(set.path, path);
const keep = (path: string, as: string): void =>
  cpSync(join(repository.path, path), inSet(as), { recursive: true });
const keepJson = (as: string, value: unknown): void =>
  writeFileSync(inSet(as), `${JSON.stringify(value, null, 2)}\n`);

async function run(...args: string[]): Promise<void> {
  const { exitCode, stderr } = await stage.start(args).result;
  if (exitCode !== 0) throw new Error(`revtrace ${args.join(" ")} exited ${exitCode}:\n${stderr}`);
}

repository.commit("Add the shop", { "cart.py": CART, "requirements.txt": "flask==3.0.0\n" });
await run("init", "--source", `tools/revtrace@${"a".repeat(40)}`);
keep("revtrace.yaml", "config-from-init.yaml");
writeFileSync(inSet("config-with-every-key.yaml"), FULL_CONFIG);
repository.git("clean", "-d", "--force");

repository.git("switch", "--create", "bump");
repository.commit("Update Flask", { "requirements.txt": "flask==3.0.1\n" });
await json(modelFlags);

repository.git("switch", "--create", "cart", "main");
repository.commit("Shorten the cart", { "cart.py": BUGGY_CART });
repository.git("bundle", "create", "--quiet", inSet("repository.bundle"), "--branches");
const report = await json(modelFlags);
keepJson("report.json", report);
const [skipped, empty] = report.findings;

const pull = stage.forge.openPullRequest({ head: "cart" });
await stage.runAction(pull);
keepJson("comments.json", {
  summary: pull.comments[0]?.body,
  threads: pull.threads.map(({ path, line, comments }) => ({
    path,
    line,
    body: comments[0]?.body,
  })),
});

// The model no longer objects, since what it reviews from here on is the fix.
const { logic } = stage.script;
stage.script.logic = () => undefined;
await json(["fix", "--id", skipped.id]);
const preload = `--import=${import.meta.resolve("./die-in-apply.ts")}`;
await stage.start(["fix", "--id", skipped.id, "--apply"], { NODE_OPTIONS: preload }).result;
keep(".git/revtrace-apply.json", "killed-apply/git/revtrace-apply.json");
keep(".git/revtrace-fix", "killed-apply/git/revtrace-fix");
keep("cart.py", "killed-apply/cart.py");
repository.write({ "cart.py": BUGGY_CART });
stage.script.logic = logic;

await run("dismiss", empty.id, "--reason", REASON);
keep("revtrace-dismissals.yaml", "revtrace-dismissals.yaml");
await run(...modelFlags);
repository.write({ "revtrace-dismissals.yaml": null });

const interrupted = stage.start([...stage.modelFlags, "--etrace", "off"]);
stage.script.verifier = () => {
  interrupted.child.kill("SIGKILL");
  return { hang: true };
};
await interrupted.result;

resetTimes(stage.state);
keepJson("runs.json", await json(["runs"]));
keepJson("stats.json", await json(["stats"]));
await run("cache", "export", inSet("etrace-export.json"));
keep(".git/revtrace", "state");

const archive = JSON.parse(readFileSync(inSet("etrace-export.json"), "utf8"));
await using jsonStore = new PRReviewETraceStore({ savePath: inSet("etrace-store.json") });
await jsonStore.import(archive);
const place = { folder: inSet("action-state"), secret: STATE_SECRET, repository: SCOPE };
const carried = await openCarriedStore(place, (_, message) => console.error(message));
await carried.store.import(archive);
await carried.save();

copyReplacing(set.path, join(SAMPLES, name), [
  [repository.path, PLACEHOLDERS.repository],
  [new URL(stage.baseUrl).origin, PLACEHOLDERS.model],
  [stage.forge.serverUrl, "https://git.example.com"],
]);
console.log(`Wrote apps/compat/samples/${name}.`);
