import { isDeepStrictEqual } from "node:util";
import type { ModelCall, StageResult, ToolUse } from "@revtrace/core";

/** The model calls and tool uses of one stage. Those of an earlier attempt are played back. */
export class StageLog {
  readonly earlier: StageResult | undefined;
  /** Saves each new call at once, so that a killed run does not pay for it again. */
  onCall: () => Promise<void> = async () => {};
  readonly #startedAt = Date.now();
  readonly #calls: ModelCall[] = [];
  readonly #toolUses: ToolUse[] = [];
  readonly #unplayedToolUses: ToolUse[];
  readonly #unplayedCalls: Set<ModelCall>;
  #calledAgain = false;

  constructor(earlier: StageResult | undefined) {
    this.earlier = earlier;
    this.#unplayedCalls = new Set(earlier?.calls);
    this.#unplayedToolUses = [...(earlier?.toolUses ?? [])];
  }

  /** The earlier calls with this request that may be billed. Only the last can have a reply. */
  replayCalls(requestDigest: string): ModelCall[] {
    const same = (this.earlier?.calls ?? []).filter((call) => call.requestDigest === requestDigest);
    const lost = same.filter((call) => !call.reply && call.lost && this.#unplayedCalls.has(call));
    const calls = [...lost, ...same.filter(({ reply }) => reply).slice(0, 1)];
    for (const call of calls) this.#unplayedCalls.delete(call);
    this.#calls.push(...calls);
    return calls;
  }

  /** Whether one of these models has a reply that is worth playing back, and yet to be. */
  hasUnplayedReplyFrom(models: readonly ModelCall["model"][]): boolean {
    return (
      this.earlier?.status !== "failed" &&
      [...this.#unplayedCalls].some(
        ({ model, reply }) => reply && models.some((one) => isDeepStrictEqual(one, model)),
      )
    );
  }

  recordCall(call: ModelCall): Promise<void> {
    this.#calledAgain = true;
    this.#calls.push(call);
    return this.onCall();
  }

  /** A resumed run replays the stored output, since its stored replies were based on that output. */
  async useTool(
    asked: Pick<ToolUse, "name" | "args">,
    use: () => Promise<ToolUse>,
  ): Promise<ToolUse> {
    const at = this.#unplayedToolUses.findIndex(
      ({ name, args }) => name === asked.name && isDeepStrictEqual(args, asked.args),
    );
    const [played] = at < 0 ? [] : this.#unplayedToolUses.splice(at, 1);
    const used = played ?? (await use());
    this.#toolUses.push(used);
    return used;
  }

  /** A stage that was only played back keeps the time that it really took. */
  soFar(): Pick<StageResult, "startedAt" | "latencyMs" | "calls" | "toolUses"> {
    const kept =
      this.earlier?.status === "completed" && !this.#calledAgain ? this.earlier : undefined;
    return {
      startedAt: kept?.startedAt ?? this.#startedAt,
      latencyMs: kept?.latencyMs ?? Date.now() - this.#startedAt,
      calls: [...this.#calls],
      toolUses: [...this.#toolUses],
    };
  }
}
