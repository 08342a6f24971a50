export { type RealServer, startRealServer } from "./real-server.ts";
export { sql, startServer, type TestServer } from "./server.ts";
export { startSilentServer, unusedUrl } from "./silent-server.ts";
