import { isGraphBubbleUp, isParentCommand, START } from "@langchain/langgraph";
import { findSubgraphs, type GraphShape } from "./graph.ts";
import type { Invocation } from "./invocation.ts";
import { NodeAttempt } from "./node-attempt.ts";
import type { Span } from "./span.ts";
import { type Fields, snapshotState } from "./state.ts";

export interface ChainStart {
  id: string;
  parentId: string | undefined;
  name: string;
  input: Fields;
  tags: string[];
  metadata: Fields;
}

/** What a run hands down to the runs inside it. */
interface Scope {
  /** The graphs whose nodes are visible here; none inside a visible node. */
  graphs: GraphShape[];
  namespace: string[];
  /** The span of the nearest visible node, or of the invocation. */
  owner: Span;
  fanOutIndex?: number;
  /** Metadata is inherited, so only a change in it marks a nearer fan-out. */
  indexInMetadata?: unknown;
}

interface Run {
  scope: Scope;
  /** Set for a graph's run: the attempts that each of its tasks has made. */
  attempts?: Map<unknown, number>;
  /** Set for a visible node's run. */
  node?: NodeAttempt;
  taskId?: unknown;
}

/** Finds the graph's visible nodes among LangChain's nested runs. */
export class RunTree {
  readonly #invocation: Invocation;
  readonly #rootScope: Scope;
  readonly #runs = new Map<string | undefined, Run>();
  #rootId: string | undefined;

  constructor(graph: GraphShape, invocation: Invocation) {
    this.#invocation = invocation;
    this.#rootScope = { graphs: [graph], namespace: [], owner: invocation.span };
  }

  /** The span for work inside this run. Work that outlives its node goes to the invocation. */
  findOwningSpan(runId: string | undefined): Span | undefined {
    const candidates = [this.#runs.get(runId)?.scope.owner, this.#invocation.span];
    return candidates.find((span) => span && !span.ended);
  }

  startChain(chain: ChainStart): void {
    if (this.#invocation.span.ended) return;
    this.#rootId ??= chain.id;
    const parent =
      chain.id === this.#rootId ? { scope: this.#rootScope } : this.#runs.get(chain.parentId);
    if (!parent) return;
    const isTask = chain.tags.some((tag) => tag.startsWith("graph:step:"));
    const run = isTask ? this.#startTask(chain, parent) : { scope: enter(parent.scope, chain) };
    this.#runs.set(chain.id, run);
  }

  startOther(id: string, parentId: string | undefined): void {
    const parent = this.#runs.get(parentId);
    if (parent) this.#runs.set(id, { scope: parent.scope });
  }

  end(id: string, output: Fields | undefined): void {
    this.#take(id)?.node?.complete({ output });
    if (id === this.#rootId && output) this.#invocation.learnState(output);
  }

  /** LangGraph also throws to pause, and to hand a command to the graph above. */
  fail(id: string, error: unknown): void {
    const { node, taskId } = this.#take(id) ?? {};
    if (isParentCommand(error)) {
      node?.complete({ output: error.command.graph === taskId ? error.command : undefined });
    } else {
      node?.complete(isGraphBubbleUp(error) ? { output: undefined, interrupted: true } : { error });
    }
  }

  #take(id: string): Run | undefined {
    const run = this.#runs.get(id);
    this.#runs.delete(id);
    return run;
  }

  #startTask({ name, input, metadata }: ChainStart, parent: Run): Run {
    const graph = parent.scope.graphs.find(({ nodes }) => Object.hasOwn(nodes, name));
    if (!graph || name === START) return { scope: { ...parent.scope, graphs: [] } };

    const sendIndex = findSendIndex(metadata);
    const namespace = [...parent.scope.namespace, name];
    const fanOutIndex = sendIndex ?? parent.scope.fanOutIndex;
    const scope = { ...parent.scope, graphs: findSubgraphs(graph, name), namespace, fanOutIndex };
    if (namespace.length === 1 && sendIndex === undefined) {
      this.#invocation.learnState(snapshotState(graph, input));
    }
    if (scope.graphs.length > 0) return { scope };

    const taskId = metadata.langgraph_checkpoint_ns;
    parent.attempts ??= new Map();
    const attempt = (parent.attempts.get(taskId) ?? 0) + 1;
    parent.attempts.set(taskId, attempt);
    const task = { graph, name, input, namespace, attempt, fanOutIndex };
    const node = new NodeAttempt(this.#invocation, task);
    return { scope: { ...scope, owner: node.span }, node, taskId };
  }
}

/** The scope of a run that is no node. It may be a graph's own run, which bears the graph's name. */
function enter(scope: Scope, { name, metadata }: ChainStart): Scope {
  const named = scope.graphs.filter((graph) => graph.getName() === name);
  const index = metadata.fanOutIndex;
  const isNewFanOut = typeof index === "number" && index !== scope.indexInMetadata;
  return {
    ...scope,
    graphs: named.length > 0 ? named : scope.graphs,
    fanOutIndex: isNewFanOut ? index : scope.fanOutIndex,
    indexInMetadata: index,
  };
}

function findSendIndex({ langgraph_path: path }: Fields): number | undefined {
  const isSend = Array.isArray(path) && path[0] === "__pregel_push" && typeof path[1] === "number";
  return isSend ? path[1] : undefined;
}
