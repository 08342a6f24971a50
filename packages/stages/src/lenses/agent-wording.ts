import { TRUST_UNSEEN_CODE, USE_TOOLS_SPARINGLY, VERIFIER_TASK } from "./instructions.ts";

interface Prompt {
  instructions: string;
  message: string;
}

const AGENT_VERIFIER_TASK = VERIFIER_TASK.replace(
  USE_TOOLS_SPARINGLY,
  "Read the repository only if",
);

/** The calling agent is given no tools, and reads the repository with its own. */
export function wordForAgent({ instructions, message }: Prompt): Prompt {
  return {
    instructions: instructions.replace(
      TRUST_UNSEEN_CODE,
      "code that isn't shown is not missing, so read it before you blame it",
    ),
    // Only our own words are changed, and the material before them may hold the same ones.
    message: message.endsWith(VERIFIER_TASK)
      ? message.slice(0, -VERIFIER_TASK.length) + AGENT_VERIFIER_TASK
      : message,
  };
}
