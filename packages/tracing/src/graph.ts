import type { BaseChannel } from "@langchain/langgraph";

/** What is read from a compiled graph, besides running it. */
export interface GraphShape {
  nodes: Record<string, unknown>;
  channels: Record<string, BaseChannel>;
  getName(): string;
  getSubgraphs(): Iterable<[string, GraphShape]>;
}

const subgraphsByGraph = new WeakMap<GraphShape, Map<string, [string, GraphShape][]>>();

/** The graphs that a node is, or was declared to call. */
export function findSubgraphs(graph: GraphShape, node: string): GraphShape[] {
  const byNode = subgraphsByGraph.get(graph) ?? Map.groupBy(graph.getSubgraphs(), ([name]) => name);
  subgraphsByGraph.set(graph, byNode);
  return (byNode.get(node) ?? []).map(([, subgraph]) => subgraph);
}
