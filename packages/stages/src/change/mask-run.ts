import { type FileDiff, type ReviewState, readInBatches, type Workspace } from "@revtrace/core";
import { cacheCalls } from "@revtrace/core/internal";
import { isMasked, SecretMasker } from "@revtrace/secrets";
import { findSuspects, isEnvFile } from "@revtrace/secrets/internal";

/** A text with more random words than this is data, such as a lockfile. */
const MOST_SUSPECTS_IN_A_TEXT = 200;
const MOST_SUSPECTS_IN_A_SEARCH = 1000;
const MOST_MATCHES = 5000;
/** A word on more lines than this is no secret. */
const COMMON_ABOVE = 100;
const MOST_ENV_FILES = 1000;
const LARGEST_FILE = 2_000_000;
/** These fields identify something, so a mask in one would break the run. */
const IDENTIFIER = /^(?:hunks|site|key|patch)$|(?:^|[a-z])(?:[pP]aths?|[dD]igests?)$|^id$|Id$/;
const CODE_FIELD = /^(?:text|evidence|suggestion)$/;

/**
 * Knows the credentials of one run, in memory only, and masks every copy of them. It learns them
 * from the change, from the repository's env files, and from any file that holds a random word of
 * a text that is about to be shown. So it doesn't matter where a credential is named.
 */
export class RunMasker extends SecretMasker {
  /** With the files that the config ignores: they are not shown, but their secrets are secret. */
  readonly #workspace: Workspace | undefined;

  readonly #searches = new Map<string, Promise<void>>();
  #envFiles: Promise<void> | undefined;
  #masksEverySuspect = false;

  constructor(workspace: Workspace | undefined) {
    super();
    this.#workspace = workspace;
  }

  /** Call it before any of the change is masked. `prose` is what its author says of it. */
  async learnChange(files: readonly FileDiff[], prose: readonly string[]): Promise<void> {
    for (const { path, hunks } of files) for (const hunk of hunks) this.learnHunk(hunk, { path });
    for (const text of prose) this.learn(text);
    // A hunk may show a value without its name, or only the middle of a key.
    const partlyShown = files.filter((file) => file.change !== "added" && file.hunks.length > 0);
    await readAll(partlyShown, async (file) => {
      if (await this.#learnFile(file.path, "head")) await this.#learnBase(file);
    });
    await this.learnAround(listTexts(files, prose));
  }

  /** For a resumed run, which has its change only as it was stored, masked. */
  async relearnChange(stored: Partial<ReviewState>): Promise<void> {
    const { files = [], title = "", description = "", commitMessages = "" } = stored;
    const withSecrets = files.filter((file) => isMasked(joinHunks(file)));
    if (isMasked(title + description + commitMessages)) this.assumeLostValues();
    await readAll(withSecrets, async (file) => {
      const text = await this.#read(file.path, "head");
      // A working tree that has moved is rebuilt from the masked change.
      if (isMasked(text)) this.assumeLostValues();
      await Promise.all([this.#learnFile(file.path, "head"), this.#learnBase(file)]);
    });
  }

  /** An earlier run masked values that can't be learnt again, so any random word may be one. */
  assumeLostValues(): void {
    this.#masksEverySuspect = true;
  }

  /** Learns the credentials that these texts may hold without a name. */
  async learnAround(texts: Iterable<string>): Promise<void> {
    this.#envFiles ??= this.#learnEnvFiles();
    await this.#envFiles;
    if (!this.#workspace) return;
    const suspects = new Set<string>();
    for (const text of texts) {
      const found = findSuspects(text, MOST_SUSPECTS_IN_A_TEXT);
      if (this.#masksEverySuspect) for (const value of found) this.addValue(value, "secret");
      if (found.length >= MOST_SUSPECTS_IN_A_TEXT) continue;
      for (const value of found) if (this.maskCopies(value) === value) suspects.add(value);
    }
    const fresh = [...suspects].filter((value) => !this.#searches.has(value));
    const sought = fresh.slice(0, MOST_SUSPECTS_IN_A_SEARCH);
    const search = this.#learnFilesHolding(sought);
    for (const value of sought) this.#searches.set(value, search);
    await Promise.all([...suspects].map((value) => this.#searches.get(value)));
  }

  /** Masks the known values in every string of a stage's output or a tool's result. */
  async maskDeep<T>(value: T): Promise<T> {
    await this.learnAround(findQuotedTexts(value));
    return this.knowsValues ? (this.#maskField(value, undefined) as T) : value;
  }

  #maskField(value: unknown, path: string | undefined): unknown {
    if (typeof value === "string") return this.maskCopies(value, { path });
    if (Array.isArray(value)) return value.map((item) => this.#maskField(item, path));
    if (typeof value !== "object" || value === null) return value;
    const own = "path" in value && typeof value.path === "string" ? value.path : path;
    const entries = Object.entries(value).map(([key, field]) => {
      const isProse = typeof field === "string" && !CODE_FIELD.test(key);
      const masked = IDENTIFIER.test(key)
        ? field
        : this.#maskField(field, isProse ? undefined : own);
      // A suggestion with a mask in it would write the mask into the code.
      return [key, key === "suggestion" && masked !== field ? null : masked];
    });
    return Object.fromEntries(entries);
  }

  async #learnEnvFiles(): Promise<void> {
    const paths = (await this.#attempt((workspace) => workspace.listFiles())) ?? [];
    const envFiles = paths.filter(isEnvFile).slice(0, MOST_ENV_FILES);
    await this.#learnFiles(envFiles);
  }

  async #learnFilesHolding(texts: string[]): Promise<void> {
    if (texts.length === 0) return;
    const query = { texts, commonAbove: COMMON_ABOVE, limit: MOST_MATCHES };
    const result = await this.#attempt((workspace) => workspace.search(query));
    await this.#learnFiles([...new Set(result?.matches.map(({ path }) => path))]);
  }

  #learnFiles(paths: readonly string[]): Promise<void> {
    return readAll(paths, (path) => this.#learnFile(path, "head"));
  }

  #learnBase({ path, previousPath }: FileDiff): Promise<boolean> {
    return this.#learnFile(previousPath ?? path, "base");
  }

  /** Resolves to whether the file holds a credential. */
  readonly #learnFile = cacheCalls(async (path: string, revision: "base" | "head") => {
    const text = await this.#read(path, revision);
    return text.length <= LARGEST_FILE && this.learn(text, { path });
  });

  async #read(path: string, revision: "base" | "head"): Promise<string> {
    return (await this.#attempt((workspace) => workspace.readFile(path, revision))) ?? "";
  }

  /** A repository that can't be read fails the stage that needs its text, with a better message. */
  async #attempt<T>(read: (workspace: Workspace) => Promise<T>): Promise<T | undefined> {
    try {
      return this.#workspace && (await read(this.#workspace));
    } catch {
      return undefined;
    }
  }
}

async function readAll<T>(items: readonly T[], read: (item: T) => Promise<unknown>): Promise<void> {
  for await (const _ of readInBatches(items, read));
}

function* listTexts(files: readonly FileDiff[], prose: readonly string[]): Generator<string> {
  yield* prose;
  for (const file of files) yield joinHunks(file);
}

function joinHunks({ hunks }: FileDiff): string {
  return hunks.flatMap(({ section, lines }) => [section, ...lines.map((it) => it.text)]).join("\n");
}

/** What is quoted from a file or from a check's output. */
function* findQuotedTexts(value: unknown): Generator<string> {
  if (typeof value !== "object" || value === null) return;
  for (const [key, field] of Object.entries(value)) {
    if ((key === "text" || key === "output") && typeof field === "string") yield field;
    else if (!IDENTIFIER.test(key)) yield* findQuotedTexts(field);
  }
}
