import { z } from "zod";
import { ForgeError, isStatus } from "../errors.ts";
import { readMarker, type Signer } from "../plan/marker.ts";
import type { ForgeClient } from "./client.ts";

const ACTIONS_BOT = "github-actions[bot]";

const Account = z.object({ login: z.string() });
const Viewer = z.object({ viewer: Account });

interface Authored {
  body: string;
  user: { login: string } | null;
}

/** The login of the token's own comments. Undefined when GitHub doesn't name it and no comment has a marker. */
export async function findOwnLogin(
  client: ForgeClient,
  comments: readonly Authored[],
  signer: Signer,
): Promise<string | undefined> {
  const known = client.author();
  if (known) return known;
  // Only GraphQL names an app's token, and a proxy may not pass it.
  const reply = await client.graphql("query { viewer { login } }").catch(() => undefined);
  const viewer = Viewer.safeParse(reply).data?.viewer;
  if (viewer) return viewer.login;
  try {
    const login = Account.safeParse((await client.request("GET /user")).data).data?.login;
    return login ?? findLoginByMarkers(comments, signer);
  } catch (error) {
    if (!isStatus(error, 403, 404)) throw error;
    const isApp = /by integration/.test(error.message);
    return findLoginByMarkers(isApp ? comments.filter(isByApp) : comments, signer);
  }
}

const isByApp = ({ user }: Authored): boolean => user?.login.endsWith("[bot]") ?? false;

/** Markers can be copied, so only the Actions bot, or an app with a signed marker, counts as us. */
function findLoginByMarkers(comments: readonly Authored[], signer: Signer): string | undefined {
  const findMarker = ({ body }: Authored) =>
    readMarker("summary", z.object({}), body, signer) ??
    readMarker("finding", z.object({}), body, signer);
  const marked = comments.filter(findMarker);
  const own =
    marked.find(({ user }) => user?.login === ACTIONS_BOT) ??
    marked.find((comment) => signer.secret && isByApp(comment) && findMarker(comment)?.state);
  if (own || marked.length === 0) return own?.user?.login;
  throw new ForgeError(
    "refused",
    "Neither GraphQL nor GET /user names the token's account, so Revtrace can't tell whether the earlier comments are its own. Let either through, or use a workflow's own token.",
  );
}
