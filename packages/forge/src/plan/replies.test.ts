import { expect, test } from "vitest";
import { ForgeError } from "../errors.ts";
import { applyFeedback } from "./feedback.ts";
import { encodeState, withMarker } from "./marker.ts";
import { planComments } from "./plan.ts";
import { Conversation, findingAt, NAME, reportOf, sha } from "./review.fixture.ts";

const SIGNER = { pullRequest: NAME, secret: "a secret" };
const answerTo = (replyId, outcome = "stands", commentId = 0) => {
  return { id: "f3", replyId, by: "dev", outcome, reason: "Because.", commentId };
};
const own = (state) => ({
  login: "us",
  isOwn: true,
  body: withMarker("answer", state, "", SIGNER),
});
const from = (login, body = "No.") => ({ login, body });

/** The replies have the ids 1, 2, 3 and so on. */
function read(replies, { finding = {}, mayWrite = async (login) => login !== "stranger" } = {}) {
  const talk = new Conversation();
  talk.push("a", reportOf([findingAt(3, finding)]));
  talk.inline[0].replies = replies.map((reply, at) => ({ ...reply, id: at + 1 }));
  return applyFeedback(talk.posted, { listThumbsDown: async () => [], mayWrite });
}

test("only writers' words and our own answers are passed on", async () => {
  const { disputes } = await read([
    from("dev"),
    own(answerTo(1)),
    from("stranger"),
    from("dev", "Yes."),
  ]);
  const replies = [
    { id: 1, by: "dev", text: "No." },
    { id: 2, by: null, text: "Because." },
    { id: 4, by: "dev", text: "Yes." },
  ];
  expect(disputes).toEqual([{ id: "f3", places: ["f3"], replies }]);
});

test.each([
  ["a stranger", [from("dev"), own(answerTo(1)), from("stranger")]],
  ["a bot", [from("lint-bot"), { ...from("app"), isBot: true }]],
  ["a bot that shares our account", [{ ...from("github-actions[bot]"), isOwn: true }]],
  ["another Revtrace", [from("dev", own(answerTo(1, "withdrawn")).body)]],
  [
    "anyone after three answers",
    [...[1, 3, 5].flatMap((id) => [from("dev"), own(answerTo(id))]), from("dev")],
  ],
])("a reply from %s starts nothing", async (_, replies) => {
  const { disputes, open } = await read(replies);
  expect([disputes, open.length]).toEqual([undefined, 1]);
});

test("a person who posts reviews with their own token is answered, once", async () => {
  const reply = { ...from("us"), isOwn: true };
  expect((await read([reply])).disputes).toMatchObject([{ replies: [{ by: "us" }] }]);
  expect((await read([reply, own(answerTo(1))])).disputes).toBeUndefined();
});

test("a reply that came while another was being answered gets its own answer", async () => {
  const { disputes } = await read([from("dev"), from("dev"), own(answerTo(1))]);
  expect(disputes).toHaveLength(1);
});

test("a reply whose author can't be checked does not count, and a warning says so", async () => {
  const mayWrite = () => Promise.reject(new ForgeError("refused", "No."));
  const { disputes, warnings } = await read([from("dev")], { mayWrite });
  expect([disputes, warnings]).toEqual([undefined, [expect.stringContaining("not be checked")]]);
});

test("a withdrawal counts only as we wrote it, in its own thread, and never for a grave finding", async () => {
  const withdrawal = own(answerTo(1, "withdrawn"));
  expect(await read([from("dev"), withdrawal])).toMatchObject({
    open: [],
    dismissals: [{ id: "f3", by: "dev", from: "reply", reason: "Because.", evidence: "line 3" }],
  });
  const stands = own(answerTo(1));
  const [before, after] = [answerTo(1), answerTo(1, "withdrawn")].map(encodeState);
  for (const posted of await Promise.all([
    read([from("dev"), { ...stands, body: stands.body.replace(before, after) }]),
    read([from("dev"), own(answerTo(1, "withdrawn", 9))]),
    read([from("dev"), withdrawal], { finding: { category: "security" } }),
  ]))
    expect([posted.open.length, posted.dismissals, posted.disputes]).toEqual([1, [], undefined]);
});

test("an answer is planned once, and the last one says so", async () => {
  const earlier = [1, 3].flatMap((id) => [from("dev"), own(answerTo(id))]);
  const report = reportOf([findingAt(3)], { answers: [answerTo(5, "grave")] });
  const plan = (posted) =>
    planComments({ report, files: [], pullRequest: { ...NAME, headSha: sha("a") }, posted })
      .answers;
  const [{ text }] = plan(await read([...earlier, from("dev")]));
  expect(text).toMatch(/never withdrawn on argument alone.*last answer.*👎/s);
  expect(plan(await read([...earlier, from("dev"), own(answerTo(5))]))).toEqual([]);
});
