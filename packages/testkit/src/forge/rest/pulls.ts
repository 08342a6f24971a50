import {
  commitsBetween,
  diffBetween,
  findMergeBase,
  listChangedFiles,
  resolveRef,
} from "../history.ts";
import { demand, Refusal } from "../refusal.ts";
import { fileJson, listedPullJson, pullJson } from "../shapes.ts";
import { accepts, diffResponse, findPull, REPOSITORY, type Routes, selectPage } from "./context.ts";

export function servePulls(routes: Routes): void {
  routes.get(`${REPOSITORY}/pulls`, (call) => {
    const { forge, token } = call.env;
    demand(forge, token, "pull-requests", "read");
    const { state = "open", head, base } = call.req.query();
    const pulls = forge.pulls.toReversed().filter(
      (pull) =>
        (state === "all" || state === pull.state) &&
        (!base || base === pull.base) &&
        // GitHub ignores a head that names no owner.
        (!head?.includes(":") || head === `${pull.fork ? pull.author : forge.owner}:${pull.head}`),
    );
    return call.json(selectPage(call, pulls).map((pull) => listedPullJson(forge, pull)));
  });

  routes.get(`${REPOSITORY}/pulls/:number`, (call) => {
    const { forge, token } = call.env;
    const pull = findPull(call);
    if (!accepts(call, "diff")) return call.json(pullJson(forge, pull));
    demand(forge, token, "contents", "read");
    return diffResponse(forge, diffBetween(forge, findMergeBase(forge, pull), pull.headSha));
  });

  routes.get(`${REPOSITORY}/pulls/:number/files`, (call) => {
    const { forge } = call.env;
    const pull = findPull(call);
    const files = listChangedFiles(forge, pull).slice(0, forge.limits.listedFiles);
    return call.json(selectPage(call, files).map((file) => fileJson(forge, file)));
  });

  routes.get(`${REPOSITORY}/commits/:sha/pulls`, (call) => {
    const { forge, token } = call.env;
    demand(forge, token, "pull-requests", "read");
    const sha = resolveRef(forge, call.req.param("sha"), "commit");
    if (!sha) throw new Refusal(422, `No commit found for SHA: ${call.req.param("sha")}`);
    // GitHub doesn't connect a fork's commits with their pull request here, until it is merged.
    const pulls = forge.pulls.filter(
      (pull) =>
        pull.landed?.includes(sha) ||
        (pull.state === "open" &&
          !pull.fork &&
          commitsBetween(forge, pull.baseSha, pull.headSha).includes(sha)),
    );
    return call.json(selectPage(call, pulls).map((pull) => listedPullJson(forge, pull)));
  });
}
