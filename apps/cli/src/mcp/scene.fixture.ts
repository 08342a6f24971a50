import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

const BUILT_CLI = join(import.meta.dirname, "../../dist/bin.js");

export interface Reply {
  text: string;
  isError: boolean;
  /** What each line that starts with `name: ` holds. */
  read(name: string): string[];
}

/** The SDK's client, talking to the built program in `cwd`. By default it uses the newest protocol. */
export async function connect(cwd: string, flags: string[] = [], mode: "auto" | "legacy" = "auto") {
  const client = new Client({ name: "test", version: "1" }, { versionNegotiation: { mode } });
  // Anything on stdout that is not the protocol's ends up here.
  const errors: Error[] = [];
  client.onerror = (error) => errors.push(error);
  const args = [BUILT_CLI, "mcp", ...flags];
  const start = { command: process.execPath, args, cwd, env: { HOME: cwd } };
  await client.connect(new StdioClientTransport({ ...start, stderr: "ignore" }));

  async function call(name: string, given = {}, signal?: AbortSignal): Promise<Reply> {
    const { content, isError = false } = await client.callTool(
      { name, arguments: given },
      { signal },
    );
    const text = content.map((part) => (part.type === "text" ? part.text : "")).join("");
    const read = (field: string): string[] =>
      text.match(new RegExp(`(?<=^${field}: ).*`, "gm")) ?? [];
    return { text, isError, read };
  }
  return {
    client,
    errors,
    call,
    /** Answers the first open request. */
    answer: ({ read }: Reply, reply: unknown) =>
      call("answer", { run: read("run")[0], request: read("request")[0], reply }),
    [Symbol.asyncDispose]: () => client.close(),
  };
}
