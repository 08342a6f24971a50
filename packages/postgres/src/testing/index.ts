export { type RealServer, startRealServer } from "./real-server.ts";
export { sql, startPGlite, startServer, type TestServer } from "./server.ts";
export { PASSWORD, startSilentServer, unusedUrl } from "./silent-server.ts";
