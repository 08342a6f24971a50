/** For an app to call on its own environment, before anything reads it. */
export function tidyEnvironment(env: NodeJS.ProcessEnv): void {
  for (const [name, value] of Object.entries(env)) {
    // LangSmith's tracing would upload the diff, and LangChain's verbose mode would print it.
    const forLangChain = /^LANG(SMITH|CHAIN)_/.test(name);
    // CI passes an unset input as an empty variable.
    const unset = name.startsWith("REVTRACE_") && value?.trim() === "";
    if (forLangChain || unset) delete env[name];
  }
}
