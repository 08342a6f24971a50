import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";

export interface DeadEnd extends AsyncDisposable {
  /** Sends a program's requests for any host but loopback here. */
  env: Record<string, string>;
  /** What was asked for. */
  attempts: string[];
}

/** A proxy that forwards nothing, so that a download or telemetry left on is refused and seen. */
export async function startDeadEnd(): Promise<DeadEnd> {
  const attempts: string[] = [];
  const server = createServer((request, response) => {
    attempts.push(String(request.url));
    response.writeHead(403).end();
  }).on("connect", (request, socket) => {
    attempts.push(String(request.url));
    socket.destroy();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    env: { HTTP_PROXY: url, HTTPS_PROXY: url, NO_PROXY: "127.0.0.1" },
    attempts,
    [Symbol.asyncDispose]: () => server[Symbol.asyncDispose](),
  };
}
