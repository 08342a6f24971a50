import { McpServer } from "@modelcontextprotocol/server";
import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import { InputError } from "@revtrace/core";
import manifest from "../../package.json" with { type: "json" };
import { openEngine } from "../engine.ts";
import type { Cli } from "../io.ts";
import { say, warn } from "../stderr.ts";
import { createStopListener } from "../stop-signals.ts";
import { type McpFlags, Session } from "./session.ts";
import { INSTRUCTIONS, registerTools } from "./tools.ts";

/** Serves one client until it leaves, or a signal comes. Stdout is the protocol's alone. */
export async function serve(cli: Cli, flags: McpFlags): Promise<void> {
  const repository = await openEngine(cli, flags).findRepository();
  if (!repository) {
    throw new InputError("mcp serves one git repository. Start it inside one, or pass --repo DIR.");
  }
  const session = new Session(cli, flags, repository.root);
  using stop = createStopListener("The server was stopped.");
  stop.listen();

  const transport = new StdioServerTransport(cli.openStdin(), cli.stdout);
  const createServer = (): McpServer => {
    const about = { name: "revtrace", version: manifest.version };
    return registerTools(new McpServer(about, { instructions: INSTRUCTIONS }), session);
  };
  const connection = serveStdio(createServer, {
    transport,
    onerror: ({ message }) => warn(cli, message),
  });
  say(cli, `Serving ${repository.root} over MCP on stdio.`);
  await new Promise<void>((resolve) => {
    // `serveStdio` has no callback for the end, and a client may leave before it has a server.
    const { onclose } = transport;
    transport.onclose = () => {
      onclose?.();
      resolve();
    };
    stop.signal.addEventListener("abort", () => resolve());
  });
  await Promise.all([session.jobs.stopAll(), connection.close()]);
  cli.exitCode = stop.exitCode ?? 0;
}
