import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import type { CheckContext, TestFailure } from "../check.ts";

const MODULE = "revtrace_pytest";

/** It lists the failures, and points editable installs at the copy that is under test. */
const SOURCE = String.raw`
import json, os, sys

def in_copy(path):
    real = os.path.realpath(path) + os.sep
    prefixes = [os.path.realpath(prefix) + os.sep for prefix in (sys.prefix, sys.base_prefix)]
    installed = "site-packages" in real or any(
        prefix.startswith(ORIGINAL) and real.startswith(prefix) for prefix in prefixes)
    if installed or not real.startswith(ORIGINAL) or real.startswith(ROOT) or not os.path.exists(real[:-1]):
        return path
    return os.path.normpath(ROOT + real[len(ORIGINAL):])

if ROOT != ORIGINAL:
    moved = [in_copy(path) for path in sys.path if in_copy(path) != path]
    sys.path[:] = map(in_copy, sys.path)
    for name, module in list(sys.modules.items()):
        mapping = getattr(module, "MAPPING", {}) if name.startswith("__editable__") else {}
        for package, path in mapping.items():
            mapping[package] = os.path.join(in_copy(os.path.dirname(path)), os.path.basename(path))
            moved.append(os.path.dirname(mapping[package]))
    os.environ["PYTHONPATH"] = os.pathsep.join([os.environ["PYTHONPATH"]] + moved)

class Recorder:
    def __init__(self, config):
        self.rootdir, self.open = str(config.rootdir), open

    def record(self, report, name):
        if report.failed:
            file = os.path.join(self.rootdir, report.nodeid.split("::")[0])
            with self.open(FAILURES, "a") as failures:
                failures.write(json.dumps(dict(file=file, name=name, output=report.longreprtext)) + "\n")

    def pytest_collectreport(self, report):
        self.record(report, "")

    def pytest_runtest_logreport(self, report):
        self.record(report, report.head_line or report.nodeid)

def pytest_configure(config):
    # The workers of pytest-xdist send their reports to the main process.
    if not hasattr(config, "workerinput"):
        config.pluginmanager.register(Recorder(config))
`;

const Failure = z.object({ file: z.string(), name: z.string(), output: z.string() });

interface Plugin {
  /** To go on the import path. */
  folder: string;
  flags: string[];
  readFailures(): Promise<TestFailure[]>;
}

export async function writePlugin({ root, original, temp }: CheckContext): Promise<Plugin> {
  const folder = join(temp, "plugin");
  const failures = join(folder, "failures.jsonl");
  const constants = { ROOT: join(root, "/"), ORIGINAL: join(original, "/"), FAILURES: failures };
  const lines = Object.entries(constants).map(([name, it]) => `${name} = ${JSON.stringify(it)}`);
  await mkdir(folder);
  await writeFile(join(folder, `${MODULE}.py`), lines.join("\n") + SOURCE);
  await writeFile(failures, "");
  return {
    folder,
    flags: ["-p", MODULE],
    async readFailures() {
      const records = (await readFile(failures, "utf8")).split("\n").filter(Boolean);
      return records.map((record) => Failure.parse(JSON.parse(record)));
    },
  };
}
