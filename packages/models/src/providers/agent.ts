import type { Provider } from "../provider.ts";

/** What any coding agent's model holds, beside the agent's own instructions. */
const ASSUMED_WINDOW = 128_000;
const REPLY_TOKENS = 16_000;

/** The coding agent that runs Revtrace is the model. Its questions go through a `Relay`. */
export const agent: Provider<"agent"> = {
  name: "agent",
  secretVariables: [],
  otherVariables: [],
  hasCredentials: () => false,
  needsCredentials: () => false,
  checkCredentials: () => undefined,
  choose: ({ model }) => ({ id: model?.trim() || "agent", baseUrl: null }),
  async connect({ id, contextWindow }) {
    const { StandInModel } = await import("../stand-in/model.ts");
    return {
      // LangChain's agents need a model. `send` keeps this one from ever being called.
      model: new StandInModel({}),
      driver: {
        provider: "agent",
        id,
        relayed: true,
        standIn: false,
        mayCutPrompts: false,
        takesTools: false,
        contextWindow: contextWindow ?? ASSUMED_WINDOW,
        maxOutputTokens: REPLY_TOKENS,
        price: () => null,
        replySettings: () => ({}),
        send: () => Promise.reject(new Error("The calling agent can be asked only by a relay.")),
      },
    };
  },
};
