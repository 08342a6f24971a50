// A library says which setting would help, and each app words that for its own settings.

/** The settings that a message may name, each by its option in the libraries. */
const OPTIONS = [
  ...["repo", "base", "head", "staged", "diff", "pullRequest", "post", "config", "runChecks"],
  ...["provider", "model", "baseUrl", "contextWindow", "concurrency", "timeoutMs"],
  ...["maxCostUsd", "maxTokens", "maxRetries", "apply", "ids", "run", "reason"],
  ...["stateDir", "team", "local", "all", "keep", "olderThanDays"],
  ...["labels", "clones", "only", "judgeProvider", "judgeModel", "judgeBaseUrl"],
  ...["since", "last", "failOn"],
] as const;
/** Settings that only some apps have. `noun` is an app's word for a setting, such as "flag". */
const EXTRAS = ["providerVariable", "forgeToken", "configToken", "databaseUrl", "noun"] as const;

export type Setting = (typeof OPTIONS | typeof EXTRAS)[number];
/** What an app calls each setting that it has. */
export type SettingNames = Readonly<Partial<Record<Setting, string>>>;

/** Text that may name settings. A setting is an object, so no string is ever taken for one. */
export type Phrase = string | { setting: Setting } | Problem | Phrase[];

export interface Problem {
  message: Phrase;
  /** What to do about it. It is shown only in an app that has every setting that it names. */
  remedy?: Phrase | undefined;
  /** Shown in any other app. */
  fallback?: Phrase | undefined;
}

export const setting = Object.fromEntries(
  [...OPTIONS, ...EXTRAS].map((name) => [name, { setting: name }]),
) as Record<Setting, { setting: Setting }>;

/** A template that may hold settings: phrase`Raise it with ${setting.maxTokens}.` */
export function phrase(texts: TemplateStringsArray, ...values: (Phrase | number)[]): Phrase {
  return texts.flatMap((text, at) => {
    const value = values[at] ?? "";
    return [text, typeof value === "number" ? String(value) : value];
  });
}

/** A part of a sentence that is left out, or replaced, in an app that lacks one of its settings. */
export function ifAvailable(remedy: Phrase, fallback?: Phrase): Phrase {
  return { message: "", remedy, fallback };
}

/** Names each of the libraries' options by one rule. */
export function nameOptions(toName: (option: string) => string): SettingNames {
  return Object.fromEntries(OPTIONS.map((option) => [option, toName(option)]));
}

export const OPTION_NAMES: SettingNames = { ...nameOptions(quoteOption), noun: "option" };

/** The text for an app that has these settings; by default, for a user of the libraries. */
export function wordProblem(text: Phrase, names = OPTION_NAMES): string {
  if (typeof text === "string") return text;
  if (Array.isArray(text)) return text.map((part) => wordProblem(part, names)).join("");
  if ("setting" in text) return names[text.setting] ?? quoteOption(text.setting);
  const { message, remedy = "", fallback = "" } = text;
  return [message, canFollow(remedy, names) ? remedy : fallback]
    .flatMap((part) => wordProblem(part, names) || [])
    .join(" ");
}

/** A nested problem doesn't count, since it has a fallback of its own. */
function canFollow(remedy: Phrase, names: SettingNames): boolean {
  if (Array.isArray(remedy)) return remedy.every((part) => canFollow(part, names));
  return typeof remedy === "string" || !("setting" in remedy) || remedy.setting in names;
}

function quoteOption(option: string): string {
  return `\`${option}\``;
}
