import { once } from "node:events";
import { type AddressInfo, createServer, type Socket } from "node:net";

export const PASSWORD = "pw-7c1e9d40b2";

/** Accepts connections and never answers, as a frozen server does. */
export async function startSilentServer(): Promise<
  AsyncDisposable & { url: string; connections: Socket[] }
> {
  const connections: Socket[] = [];
  const server = createServer({ allowHalfOpen: true }, (socket) => {
    connections.push(socket.on("error", () => {}));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  return {
    url: `postgres://postgres:${PASSWORD}@127.0.0.1:${port}/postgres`,
    connections,
    async [Symbol.asyncDispose]() {
      for (const socket of connections) socket.destroy();
      await once(server.close(), "close");
    },
  };
}

/** The URL of a port that was ours a moment ago, and that nothing listens on. */
export async function unusedUrl(): Promise<string> {
  await using server = await startSilentServer();
  return server.url;
}
