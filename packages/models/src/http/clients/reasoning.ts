import type { CallNeeds } from "@revtrace/core";

// Each model's own setting for an effort, or undefined where it has none. Models are known by
// their names, so that they are known behind a gateway too. A wrong guess costs one refusal.

type Effort = CallNeeds["effort"];

const OPENAI = /gpt-oss|(^|\/)(o[134]\b|gpt-[5-9](?!.*chat))/;
const MISTRAL = /^mistral-(small|medium)-(latest|3\b|2[6-9]\d\d)/;
const CLAUDE_THAT_THINKS_UNASKED = /claude-[a-z]+-[5-9]/;
const CLAUDE_4 = /claude-(opus-4-[5-9]|sonnet-4-[6-9])/;
const GEMINI_WITH_LEVELS = /gemini-([3-9]|(flash|flash-lite|pro)-latest)/;
const GEMINI_WITH_BUDGET = /gemini-2\.5/;

export function openAiEffort(model: string, effort: Effort): string | undefined {
  if (!effort) return undefined;
  // Mistral has two levels, and advises thinking for code.
  if (MISTRAL.test(model)) return effort === "low" ? "none" : "high";
  // The first "pro" models refuse the lower levels.
  if (/-pro\b/.test(model) && effort !== "high") return undefined;
  const families = [OPENAI, CLAUDE_THAT_THINKS_UNASKED, GEMINI_WITH_LEVELS, GEMINI_WITH_BUDGET];
  return families.some((family) => family.test(model)) ? effort : undefined;
}

export function anthropicEffort(model: string, effort: Effort): Effort {
  return CLAUDE_THAT_THINKS_UNASKED.test(model) || CLAUDE_4.test(model) ? effort : undefined;
}

const THINKING_BUDGETS = { low: 1024, medium: 8192, high: 16_384 };
const LEAST_THINKING_BUDGET = 512;

/** Without its thoughts, Gemini's stream is silent until the answer begins. */
export function geminiThinking(model: string, effort: Effort, limit: number): object | undefined {
  if (!effort) return undefined;
  if (GEMINI_WITH_LEVELS.test(model)) {
    const level = effort === "medium" && /gemini-3-pro/.test(model) ? "high" : effort;
    return { includeThoughts: true, thinkingLevel: level.toUpperCase() };
  }
  if (!GEMINI_WITH_BUDGET.test(model)) return undefined;
  const room = Math.max(Math.floor((limit * 2) / 3), LEAST_THINKING_BUDGET);
  return { includeThoughts: true, thinkingBudget: Math.min(THINKING_BUDGETS[effort], room) };
}

/** Thinking counts against the output limit, and under this it often leaves no room to answer. */
const LEAST_ROOM_TO_THINK = 8192;
const NEVER_THINKS = /^(qwen2|qwen3-coder|(code)?llama)/;

/** Ollama's models think unless they are told not to, and only gpt-oss has levels. */
export function ollamaThink(model: string, effort: Effort, limit: number): Effort | false {
  if (/gpt-oss/.test(model)) return effort;
  const spares = effort === "low" || (effort === "medium" && limit < LEAST_ROOM_TO_THINK);
  return spares && !NEVER_THINKS.test(model) ? false : undefined;
}
