import { hash } from "node:crypto";
import { globSync } from "node:fs";
import { rm } from "node:fs/promises";
import { basename, join } from "node:path";
import { carryFindings, EarlierFinding, InputError, type Report } from "@revtrace/core";
import { errorMessage, findFreeId } from "@revtrace/core/internal";
import { z } from "zod";
import { makePrivateFolder } from "./layout.ts";
import { readStored, type Warn, writeStored } from "./stored-file.ts";

const StoredFindings = z.object({
  schemaVersion: z.literal(1),
  /** The ends of the change that was reviewed last. */
  span: z.string(),
  findings: z.array(EarlierFinding),
  /** The points of history whose reviews these findings cover, the latest first. */
  points: z.array(z.string()).default([]),
});
type BranchFindings = Pick<z.infer<typeof StoredFindings>, "findings" | "points">;

/** Where a change stands in history. By it, findings follow a branch that is renamed, forked or merged. */
export interface BranchPosition {
  /** The points, such as its head commit, at which it is reviewed. */
  current: readonly string[];
  /** The points whose work it holds. */
  history: readonly string[];
}

const NO_POSITION: BranchPosition = { current: [], history: [] };
const MOST_POINTS = 200;

/** The findings that are open on one branch. They outlive its runs and the cache. */
export interface OpenFindings {
  /**
   * For a review's `earlier`. Those from a review of another `span` are dormant, since this one
   * may not hold their code.
   *
   * @throws InputError when the file can't be read, since a review without it could pass.
   */
  read(span: string, position?: BranchPosition): EarlierFinding[];
  /** Takes in a finished review. If that can't be stored, it warns. */
  update(span: string, report: Report, position?: BranchPosition): Promise<void>;
}

/** `branch` is any text that tells one line of work from the others in this state folder. */
export function openFindingsAt(stateDir: string, branch: string, warn: Warn): OpenFindings {
  const folder = join(stateDir, "open-findings");
  const file = join(folder, `${hash("sha256", branch).slice(0, 32)}.json`);

  function readOwn(span: string): BranchFindings {
    const stored = readStored(file, StoredFindings);
    if (stored.state === "absent") return { findings: [], points: [] };
    if (stored.state !== "read") {
      const cure = stored.state === "damaged" ? " Delete it to go on without them." : "";
      throw new InputError(`This branch's open findings can't be read. ${stored.problem}${cure}`);
    }
    const { findings, points } = stored.value;
    return stored.value.span === span
      ? stored.value
      : { findings: findings.map((finding) => ({ ...finding, dormant: true })), points };
  }

  /** The other branches that were reviewed at one of these points, each with those points only. */
  function readRelatives(history: readonly string[]): BranchFindings[] {
    if (history.length === 0) return [];
    const isInHistory = new Set(history);
    return globSync("*.json", { cwd: folder }).flatMap((name) => {
      const other =
        name === basename(file) ? undefined : readStored(join(folder, name), StoredFindings).value;
      const points = other?.points.filter((point) => isInHistory.has(point)) ?? [];
      return other && points.length > 0 ? { findings: other.findings, points } : [];
    });
  }

  return {
    read: (span, { history } = NO_POSITION) =>
      inherit(readOwn(span), readRelatives(history)).findings,
    async update(span, report, { current, history } = NO_POSITION) {
      try {
        // Read again, since another review of the branch may have finished meanwhile.
        const relatives = readRelatives(history);
        const known = inherit(readOwn(span), relatives);
        const findings = carryFindings(known.findings, report);
        // An empty list stays while a relative could hand back a finding that was cleared here.
        if (findings.length + relatives.length === 0) return await rm(file, { force: true });
        makePrivateFolder(folder);
        const points = [...new Set([...current, ...known.points])].slice(0, MOST_POINTS);
        const stored: z.infer<typeof StoredFindings> = { schemaVersion: 1, span, findings, points };
        await writeStored(file, stored);
      } catch (error) {
        if (report.findings.length === 0) return;
        warn(`The next review will not know of these findings: ${errorMessage(error)}`);
      }
    },
  };
}

/** Takes over a relative's open findings once. They are dormant, since this change may lack their code. */
function inherit(own: BranchFindings, relatives: readonly BranchFindings[]): BranchFindings {
  const seen = new Set(own.points);
  const unseen = relatives.filter(({ points }) => points.some((point) => !seen.has(point)));
  const byId = new Map(own.findings.map((finding) => [finding.id, finding]));
  for (const finding of unseen.flatMap(({ findings }) => findings)) {
    if (finding.dormant || byId.get(finding.id)?.title === finding.title) continue;
    const id = findFreeId(finding.id, byId);
    byId.set(id, { ...finding, id, dormant: true });
  }
  return {
    findings: [...byId.values()],
    points: [...unseen.flatMap(({ points }) => points), ...own.points],
  };
}
