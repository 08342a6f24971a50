import { Hono } from "hono";
import { inaccessible, Refusal, signedIn } from "../refusal.ts";
import { repositoryJson, userJson } from "../shapes.ts";
import { isBot } from "../state.ts";
import { serveCode } from "./code.ts";
import { serveIssueComments, serveReviews } from "./comments.ts";
import { REPOSITORY, type Routes } from "./context.ts";
import { servePulls } from "./pulls.ts";

/** The `permission` field knows only the three oldest roles. */
const BASE_ROLES: Record<string, string> = { maintain: "write", triage: "read" };

export function restRoutes(): Routes {
  const routes: Routes = new Hono();
  routes.notFound(() => new Refusal(404, "Not Found").toResponse());
  routes.onError((error) => {
    throw error;
  });

  routes.get("/user", (call) => {
    const token = signedIn(call.env.token);
    if (isBot(token.login)) throw inaccessible(token);
    return call.json(userJson(token.login));
  });

  routes.use(`${REPOSITORY}/*`, async (call, next) => {
    const { forge, token } = call.env;
    const asked = `${call.req.param("owner")}/${call.req.param("repo")}`;
    const isKnown = asked.toLowerCase() === forge.fullName.toLowerCase();
    if (!isKnown || !(token || forge.isPublic)) throw new Refusal(404, "Not Found");
    await next();
  });

  routes.get(REPOSITORY, (call) => call.json(repositoryJson(call.env.forge)));

  routes.get(`${REPOSITORY}/collaborators/:login/permission`, (call) => {
    const { forge, token } = call.env;
    signedIn(token);
    const login = call.req.param("login");
    const roles = new Map(Object.entries(forge.collaborators));
    const role = roles.get(login) ?? (forge.isPublic ? "read" : "none");
    return call.json({ permission: BASE_ROLES[role] ?? role, role_name: role });
  });

  servePulls(routes);
  serveCode(routes);
  serveIssueComments(routes);
  serveReviews(routes);
  return routes;
}
