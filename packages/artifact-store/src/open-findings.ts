import { hash } from "node:crypto";
import { rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { carryFindings, EarlierFinding, InputError, messageOf, type Report } from "@revtrace/core";
import { z } from "zod";
import { makePrivateFolder } from "./layout.ts";
import { readStored, type Warn, writeStored } from "./stored-file.ts";

const StoredFindings = z.object({
  schemaVersion: z.literal(1),
  /** The ends of the change that was reviewed last. */
  span: z.string(),
  findings: z.array(EarlierFinding),
});

/** The findings that are open on one branch. They outlive its runs and the cache. */
export interface OpenFindings {
  /**
   * For a review's `earlier`. Those from a review of another `span` are dormant, since this one
   * may not hold their code.
   *
   * @throws InputError when the file can't be read, since a review without it could pass.
   */
  read(span: string): EarlierFinding[];
  /** Takes in a finished review. If that can't be stored, it warns. */
  update(span: string, report: Report): Promise<void>;
}

/** `branch` is any text that tells one line of work from the others in this state folder. */
export function openFindingsAt(stateDir: string, branch: string, warn: Warn): OpenFindings {
  const file = join(stateDir, "open-findings", `${hash("sha256", branch).slice(0, 32)}.json`);

  function read(span: string): EarlierFinding[] {
    const stored = readStored(file, StoredFindings);
    if (stored.state === "absent") return [];
    if (stored.state !== "read") {
      const cure = stored.state === "damaged" ? " Delete it to go on without them." : "";
      throw new InputError(`This branch's open findings can't be read. ${stored.problem}${cure}`);
    }
    const { findings } = stored.value;
    return stored.value.span === span ? findings : findings.map((f) => ({ ...f, dormant: true }));
  }

  return {
    read,
    async update(span, report) {
      try {
        // Read again, since another review of the branch may have finished meanwhile.
        const findings = carryFindings(read(span), report);
        if (findings.length === 0) return await rm(file, { force: true });
        makePrivateFolder(dirname(file));
        const stored: z.infer<typeof StoredFindings> = { schemaVersion: 1, span, findings };
        await writeStored(file, stored);
      } catch (error) {
        if (report.findings.length === 0) return;
        warn(`The next review will not know of these findings: ${messageOf(error)}`);
      }
    },
  };
}
