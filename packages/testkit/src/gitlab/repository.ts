import { execFileSync } from "node:child_process";
import { ask, resolveRef } from "../forge/history.ts";
import { type Call, found, PROJECT, type Routes, sendPage } from "./call.ts";

const TREE_ENTRY = /(\d+) (\w+) (\w+)\t([^\0]+)\0/g;

function findCommit(call: Call): string {
  return found(resolveRef(call.env.forge, call.req.query("ref") ?? "", "commit"), "Commit");
}

function sendBlob(call: Call, name: string): Response {
  const { forge } = call.env;
  if (ask(forge, "cat-file", "-t", "--end-of-options", name) !== "blob") found(null, "File");
  const bytes = execFileSync("git", ["cat-file", "blob", name], { cwd: forge.repository.path });
  return call.json({ size: bytes.length, encoding: "base64", content: bytes.toString("base64") });
}

export function serveRepository(routes: Routes): void {
  routes.get(`${PROJECT}/repository/tree`, (call) => {
    const { path, recursive } = call.req.query();
    const flags = recursive === "true" ? ["-r", "-t"] : [];
    const scope = [findCommit(call), "--", path ? `${path}/` : "."];
    const listing = call.env.forge.repository.git("ls-tree", "-z", ...flags, ...scope);
    const entries = [...listing.matchAll(TREE_ENTRY)].map(([, mode, type, id, path]) => {
      return { id, type, path, mode };
    });
    return sendPage(call, found(entries.length > 0 ? entries : null, "Tree"));
  });
  routes.get(`${PROJECT}/repository/files/:path`, (call) =>
    sendBlob(call, `${findCommit(call)}:${call.req.param("path")}`),
  );
  routes.get(`${PROJECT}/repository/blobs/:sha`, (call) => sendBlob(call, call.req.param("sha")));
}
