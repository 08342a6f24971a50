import { expect, it } from "vitest";
import { withMarker } from "./marker.ts";
import { parsePosted } from "./posted.ts";
import { commentOf, NAME, sha } from "./review.fixture.ts";

const signer = { pullRequest: NAME, secret: "a secret" };
const state = { push: { number: 1, head: sha("a") }, previous: null, startedAt: 5, findings: [] };
const signed = withMarker("summary", state, "Text", signer);
const read = (body, by = signer) => parsePosted([commentOf(7, body)], [], by, 0);

it("opens version 1, as it was first written", () => {
  const summary =
    "<!-- revtrace:summary v1 rZNBa8MwDIX/SnlnU5Yefdsuu+y+wxjFjZVELLODbKctIf99KKWlMAo5VCf52XqSPvCEoaQOdkIovwcS2J1BR87D4rAyMBsMQiPHku6dqpuTWxnqlLKTTP41w74YNBw8hzbBfk34oTMsmh0M2F+zweVOW2zzKcOg50DLEhT8xzVP7AkWgY4wSDSScFarPqpQu0xtFBXqKEJ1DpQSDDLnXuveSrvRVnQaehdc5hhg8dmdN7sNp81RYmi3l1Eyid7FptkfzvsYSMtG9hRqddLpFqsUi1yU2HINgyjcspZyyBJ9qcnDYCTxXGdYzbjhRUy8mFUGQ+/0na4olIsEPTSuT6TkTnoKpe9nc2NX3dhVj9hVd+yqx+w6bru18Kp/8FbRejqn6jGn6UkfQcilZcP34sST32Kev+c/ 7be224b2cdb055bac243612b7c556ef40f48e5097c5493f092403b9578ffca9d -->";
  const thread =
    "<!-- revtrace:finding v1 jVAxbsMwDPxKcbMQIB01dunSPwSKRNtEXcqgqMRB4L8XdJAuXcLpjjjegXfH0tuEeIf0nzMp4jFgolQQkV4cbAEDS2EZ3eibbogYjgjg8kRLssktD7YaAmYW2qNIytcTNy6ECKErAhpdSNncauJxQkBORmNV3+SqStmEWkOAsc1++NHHN8+idZmTJOMqiHiEG6mTOgyn8+1UhVx34UKS6SFqteuO5zpyRkBVHtmPWExr6ZkKAi6khbMhOuKB92Xj3eYYsMzJdQ6VrKs4GdLcyDtand3/Vf7+V/n5xfHKlVLbP/zsSQuVA7Zt+wU= 5b1e44a2064034f01db46d85d46590cc790dc6806ab07f257078588ded83eef5 -->";
  const posted = parsePosted([commentOf(1, summary)], [commentOf(2, thread)], signer, 0);
  expect(posted.warnings).toEqual([]);
  expect(posted.summary.state.push).toEqual({ number: 2, head: sha("b") });
  expect(posted.open).toMatchObject([{ id: "f2", title: "Bug 2", evidence: "line 2" }]);
  expect(posted.threads[0].finding).toMatchObject({ key: "f1", fixed: { reason: "Guarded." } });
});

it.each([
  ["edited on the web, with CRLF", signed.replaceAll("\n", "\r\n"), signer],
  [
    "with the repository in capitals",
    signed,
    { ...signer, pullRequest: { ...NAME, repo: "SHOP" } },
  ],
  ["with no secret to check it by", signed, { pullRequest: NAME }],
])("reads a marker %s", (_, body, by) => {
  expect(read(body, by).summary).toEqual({ commentId: 7, state });
});

const signedBy = (changes) => withMarker("summary", state, "", { ...signer, ...changes });
const payloadOf = (body) => body.split(" ")[3];
const later = withMarker("summary", { ...state, startedAt: 6 }, "", signer);

it.each([
  ["is not signed", signedBy({ secret: undefined })],
  ["has another secret's signature", signedBy({ secret: "another" })],
  ["is another pull request's", signedBy({ pullRequest: { ...NAME, number: 2 } })],
  ["is another repository's", signedBy({ pullRequest: { ...NAME, owner: "other" } })],
  ["was changed", signed.replace(payloadOf(signed), payloadOf(later))],
  [
    "was signed as a finding's",
    withMarker("finding", state, "", signer).replace("finding", "summary"),
  ],
  ["is of a later version", signed.replace(" v1 ", " v2 ")],
  ["has another shape", withMarker("summary", { findings: 1 }, "", signer)],
])("keeps the comment and ignores its state when the marker %s", (_, body) => {
  expect(read(body)).toMatchObject({
    summary: { commentId: 7, state: null },
    warnings: [expect.stringContaining("Ignored the state in 1")],
  });
});

it("ignores a damaged marker when there is no secret", () => {
  const { summary } = read("<!-- revtrace:summary v1 AAAA -->", { pullRequest: NAME });
  expect(summary).toEqual({ commentId: 7, state: null });
});

it("takes no marker from inside a comment, even a signed one", () => {
  expect(read(`Another workflow quotes:\n${signed}`).summary).toBeNull();
});

it("prefers the newest summary that verifies", () => {
  const bodies = [signedBy({ secret: "another" }), signed, later];
  const general = bodies.map((body, id) => commentOf(id, body));
  expect(parsePosted(general, [], signer, 0).summary.commentId).toBe(2);
});
