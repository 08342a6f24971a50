import {
  claim,
  createTempRepository,
  lensReply,
  reviewScript,
  startForgeServer,
  startModelServer,
} from "@revtrace/testkit";

const TAX = "def tax_on(amount):\n    return amount / 5\n";
const CART = `from tax import tax_on

DATABASE = "postgres://app:tr0ub4dor-x9Lq@db.internal/main"

def total(items):
    return tax_on(items[1:])

def price(text):
    return eval(text)
`;
const FOUND = claim({
  path: "cart.py",
  line: 6,
  evidence: "return tax_on(items[1:])",
  title: "The first item is skipped",
  pattern: "off_by_one",
});

const FIXED = "return tax_on(items)";

/** Serves as the editor's reply and the confirmer's: only the model's own finding is fixed. */
function answerEachFinding(prompt: string): object[] {
  const edit = { line: 6, old: `    ${FOUND.evidence}`, new: `    ${FIXED}` };
  const [, ...findings] = prompt.split(/^Finding \d+:$/m);
  return findings.map((finding, at) => ({
    index: at + 1,
    reason: "The script says so.",
    ...(finding.includes(`${FOUND.title}`)
      ? { edits: [edit], defect: "gone" }
      : { edits: [], defect: "remains" }),
  }));
}

/** A branch with a defect for the model, one for a grammar and a secret, and its pull request. */
export async function openScene() {
  const stack = new AsyncDisposableStack();
  const repository = stack.use(createTempRepository({ "tax.py": TAX }));
  repository.git("switch", "--create", "cart");
  repository.commit("Add the cart", { "cart.py": CART });
  const reviewer = reviewScript({
    logic: ({ text }) => (text.includes(FIXED) ? lensReply() : lensReply(FOUND)),
    editor: ({ text }) => ({ json: { fixes: answerEachFinding(text) } }),
    confirmer: ({ text }) => ({ json: { verdicts: answerEachFinding(text) } }),
  });
  const model = stack.use(
    await startModelServer((request) => {
      // The examples of `models` and `middleware` send prompts of their own.
      if (request.text.trim() === "Say hello.") return { text: "Hello!" };
      return request.text.includes("Review this change.") ? lensReply() : reviewer(request);
    }),
  );
  const forge = stack.use(await startForgeServer(repository));
  const pull = forge.openPullRequest({ head: "cart", title: "Add the cart" });
  const env = {
    OPENAI_API_KEY: "the-providers-key",
    OPENAI_BASE_URL: model.baseUrl("openai"),
    GITHUB_API_URL: forge.apiUrl,
    GITHUB_TOKEN: forge.token,
  };
  return Object.assign(stack, { repository, model, forge, pull, env });
}
