import { existsSync } from "node:fs";
import { cp } from "node:fs/promises";
import { join } from "node:path";
import { Report } from "@revtrace/core";
import { claim, lensReply, reviewScript, roleOf } from "@revtrace/testkit";
import { API_KEY, defectIn, FINDING, MODEL, type Tool } from "../tool.ts";

const DIST = join(import.meta.dirname, "../../../../cli/dist");

export const revtrace: Tool = {
  name: "revtrace",
  version: "as built",
  verifies: true,
  async command({ change, baseUrl, home, scratch }) {
    // A copy, so that a build during the run changes nothing.
    const copy = join(scratch, "revtrace-cli");
    const bin = join(copy, "dist/bin.js");
    if (!existsSync(bin)) {
      if (!existsSync(DIST)) throw new Error("The CLI isn't built. Run `pnpm run build:cli`.");
      await cp(DIST, join(copy, "dist"), { recursive: true });
      await cp(join(DIST, "../package.json"), join(copy, "package.json"));
    }
    return {
      file: process.execPath,
      args: [bin, "review", "--base", change.base, "--head", change.head, "--format", "json"],
      env: {
        OPENAI_API_KEY: API_KEY,
        OPENAI_BASE_URL: baseUrl,
        REVTRACE_MODEL: MODEL,
        // As for the peers, the exit code then tells of faults and not of the scripted finding.
        REVTRACE_FAIL_ON: "never",
        REVTRACE_STATE_DIR: join(home, "state"),
      },
    };
  },
  async answer(request, outcome) {
    const role = roleOf(request);
    const step = role === "verifier" ? "verify" : role === "summary" ? "other" : "review";
    const defect = defectIn(request, outcome);
    if (!defect || (role !== "logic" && role !== "combined"))
      return { step, reply: await reviewScript()(request) };
    const { path, line, code } = defect;
    return {
      step,
      reply: lensReply(claim({ path, line, evidence: code, explanation: FINDING })),
    };
  },
  read(report) {
    const { status, warnings, findings } = Report.parse(JSON.parse(report));
    return {
      findings: findings.map(({ path, explanation }) => ({ path, text: explanation })),
      complaint: status === "success" ? warnings[0] : `status ${status}`,
    };
  },
};
