// Replays bots' changes from an empty cache, through the pipeline and through the middleware, and
// counts the routine ones that take one short call or none.

import { PRReviewETraceStore } from "@revtrace/etrace-cache";
import { roleOf } from "@revtrace/testkit";
import { botHistories, listBotChanges, openWorkspace, readDiff } from "./histories.ts";
import { isMajorOrDowngrade } from "./routine.ts";
import { startScriptedReviewer } from "./scripted.ts";
import { startScriptedAgent } from "./scripted-agent.ts";
import { median } from "./statistics.ts";

const { folder, names } = botHistories();

await using scripted = await startScriptedReviewer();
await using agent = await startScriptedAgent();
const rows: Record<string, object> = {};
for (const name of names) {
  const [etraceStore, agentStore] = [new PRReviewETraceStore(), new PRReviewETraceStore()];
  const row = { bots: 0, routine: 0, noCall: 0, skeleton: 0, oneFullCall: 0, agentSkeleton: 0 };
  const tokens = { skeleton: [] as number[], full: [] as number[], agent: [] as number[] };
  for (const change of listBotChanges(folder, name)) {
    const [diff, { title }] = [readDiff(change), change];
    if (diff === "") continue;
    const workspace = await openWorkspace(change);
    const { requests, inputTokens } = await scripted.review({
      diff,
      title,
      workspace,
      etraceStore,
    });
    const byAgent = await agent.review(agentStore, diff, title);
    row.bots++;
    if (isMajorOrDowngrade(title, diff)) continue;
    row.routine++;
    const roles = requests.map(roleOf);
    if (roles.length === 0) row.noCall++;
    else if (roles.join() === "skeleton") {
      row.skeleton++;
      tokens.skeleton.push(inputTokens);
    } else {
      if (roles.length === 1) row.oneFullCall++;
      tokens.full.push(inputTokens);
    }
    if (byAgent.tier !== "skeleton") continue;
    row.agentSkeleton++;
    tokens.agent.push(byAgent.inputTokens);
  }
  const medians = Object.values(tokens).map((each) => (each.length > 0 ? median(each) : 0));
  rows[name] = { ...row, "tokens: skeleton / full / agent's skeleton": medians.join(" / ") };
}
console.table(rows);
