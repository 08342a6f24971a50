import { posix } from "node:path";
import { withoutOutputs } from "../../change/notebook/outputs.ts";
import {
  AS_INSTALLED,
  finishSnippets,
  joinNotes,
  type LookupResult,
  type LookupSources,
  toMaskedLines,
} from "./sources.ts";

export const MOST_LINES = 200;
const NO_SUCH_FILE = "Error: the revision has no such text file.";
const NOT_IN_BASE = "Error: the base has no such text file. A renamed file has its old path there.";
const NOT_UTF8 = "The file is not UTF-8, so its text outside ASCII is garbled here.";
const FILTERED = "The file exists, but it is behind a git filter and can't be read.";
const WHY_UNREAD: Record<string, string> = {
  submodule: "That path is in a submodule, whose code exists but can't be read.",
  lfs: "The file exists, but its content is in Git LFS and can't be read.",
  filtered: FILTERED,
};

interface ReadRequest {
  path: string;
  start_line?: number | undefined;
  end_line?: number | undefined;
  base?: boolean | undefined;
}

/** Without text, the note says why. */
interface Opened {
  text?: string;
  note?: string | false;
}

export async function readFile(args: ReadRequest, sources: LookupSources): Promise<LookupResult> {
  const path = posix.normalize(args.path);
  const { text, note } = await (args.base ? openInBase : openInHead)(path, sources);
  const lines = toMaskedLines(path, text, sources.masker);
  if (!lines) return { snippets: [], note: joinNotes(note) };

  const startLine = Math.max(Math.floor(args.start_line ?? 1), 1);
  const endLine = args.end_line && args.end_line >= startLine ? args.end_line : lines.length;
  const wanted = lines.slice(startLine - 1, endLine);
  if (wanted.length === 0) return { snippets: [], note: "The file ends before that line." };
  const shown = wanted.slice(0, MOST_LINES).join("\n");
  const snippet = { path, startLine, text: shown, ...(args.base && { isBase: true }) };
  return {
    snippets: await finishSnippets([snippet], sources.masker),
    note: joinNotes(note, wanted.length > MOST_LINES && "The file goes on."),
  };
}

async function openInHead(path: string, sources: LookupSources): Promise<Opened> {
  const opened = await open(path, "head", sources);
  if (opened) return opened;
  const installed = await sources.workspace.readDependency?.(path);
  return installed ? { text: installed.text, note: AS_INSTALLED } : { note: NO_SUCH_FILE };
}

/** The workspace lets the base be read whole, for the team's rules. A model may not. */
async function openInBase(path: string, sources: LookupSources): Promise<Opened> {
  if (sources.ignores(path)) return { note: NOT_IN_BASE };
  // A file that the change encrypts is still plain text in the base.
  if ((await open(path, "head", sources))?.note === FILTERED) return { note: FILTERED };
  return (await open(path, "base", sources)) ?? { note: NOT_IN_BASE };
}

/** Undefined when the revision has no such text file. */
async function open(
  path: string,
  revision: "base" | "head",
  { workspace }: LookupSources,
): Promise<Opened | undefined> {
  const text = await withoutOutputs(workspace).readFile(path, revision);
  const kind = (await workspace.describeFile?.(path, revision))?.kind;
  if (text !== null) return { text, note: kind === "unknown-encoding" && NOT_UTF8 };
  const note = WHY_UNREAD[kind ?? ""];
  return note === undefined ? undefined : { note };
}
