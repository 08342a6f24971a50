import { DISMISSALS_FILE } from "@revtrace/core/internal";
import { plainText } from "@revtrace/report";
import { openEngine, type StateFlags } from "../engine.ts";
import type { Cli } from "../io.ts";
import { writeOutput } from "../output.ts";
import { say } from "../stderr.ts";

interface DismissFlags extends StateFlags {
  reason?: string;
  run?: string;
  undo?: boolean;
}

export async function dismiss(cli: Cli, ids: string[], flags: DismissFlags): Promise<void> {
  const engine = openEngine(cli, flags);
  const { undo, reason, run } = flags;
  const done = await (undo ? engine.undismiss(ids) : engine.dismiss(ids, { reason, run }));
  await writeOutput(cli, done.map(plainText).join("\n"));
  say(
    cli,
    `It counts on this machine now. Commit ${DISMISSALS_FILE}: CI counts it once it is in a change's base.`,
  );
}
