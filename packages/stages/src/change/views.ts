import type { FileCoverage, FileDiff, Hunk, ReviewState, Workspace } from "@revtrace/core";
import { withLineCounts } from "@revtrace/core/internal";
import pMap from "p-map";
import { listBothPaths, type Rules } from "../shared/rules.ts";
import { countTokens } from "../shared/tokens.ts";
import { changesMode, pathsWith } from "./classify.ts";
import { isInertData, mayBeData } from "./data-files.ts";
import { isNotebook } from "./notebook/scan.ts";
import { diffNotebookSource } from "./notebook/source-diff.ts";
import { sampleHunks } from "./sample.ts";

type View = ReviewState["views"][number];

/** Data past this is sampled, as is data that no unit can hold. */
const LARGE_TOKENS = 8000;
const LARGE_CHARS = 40_000;
const EMBEDDED_MEDIA =
  /(data:(?:image\/(?!svg)|font\/|audio\/|video\/)[\w.+-]{1,40};base64,)[\w+/=]{1000}[\w+/=]*/g;

/** The notebooks that a model must read, each as a diff of its cells' source, with secrets unmasked. */
export async function decodeNotebooks(
  files: readonly FileDiff[],
  rules: Rules,
  workspace: Workspace | undefined,
): Promise<FileDiff[]> {
  const notebooks = files.filter(
    (file) =>
      file.hunks.length > 0 && listBothPaths(file).every(isNotebook) && !rules.ignores(file.path),
  );
  const decode = async (file: FileDiff): Promise<FileDiff[]> => {
    const hunks = diffNotebookSource(file, await readHead(file, workspace));
    return hunks ? [withLineCounts({ ...file, hunks })] : [];
  };
  return (await pMap(notebooks, decode, { concurrency: 4 })).flat();
}

/** Chooses what a model is shown in place of the diffs that hold more data than code. */
export async function chooseViews(
  { files, coverage }: Pick<ReviewState, "files" | "coverage">,
  notebooks: readonly FileDiff[],
  workspace: Workspace | undefined,
  unitTokens: number,
): Promise<Pick<ReviewState, "views" | "coverage">> {
  const toRead = pathsWith("reviewed", coverage);
  const sources = new Map(notebooks.map(({ path, hunks }) => [path, hunks]));
  const largeTokens = Math.min(unitTokens, LARGE_TOKENS);
  const onlyOutputs = new Set<string>();

  const choose = async (file: FileDiff): Promise<View[]> => {
    const { path } = file;
    if (!toRead.has(path)) return [];
    const source = sources.get(path);
    if (source?.length === 0 && file.change === "modified" && !changesMode(file)) {
      onlyOutputs.add(path);
      return [];
    }
    if (source) return [{ path, kind: "notebook", hunks: dropEmbeddedMedia(source) }];
    const isLargeData = mayBeData(file) && isLarge(file, largeTokens);
    if (isLargeData && isInertData(file, await readHead(file, workspace))) {
      return [{ path, kind: "sample", hunks: sampleHunks(file) }];
    }
    const hunks = dropEmbeddedMedia(file.hunks);
    return hunks === file.hunks ? [] : [{ path, kind: "without_media", hunks }];
  };
  const views = (await pMap(files, choose, { concurrency: 4 })).flat();
  const reason = "Only a notebook's outputs or metadata changed";
  return {
    views,
    coverage: coverage.map(
      (file): FileCoverage =>
        onlyOutputs.has(file.path) ? { ...file, coverage: "analyzed", reason } : file,
    ),
  };
}

/** Gives each file as a model sees it; one with no view is the very object that came in. */
export function applyViews(views: readonly View[]): (file: FileDiff) => FileDiff {
  const byPath = new Map(views.map(({ path, hunks }) => [path, hunks]));
  return (file) => {
    const hunks = byPath.get(file.path);
    return hunks ? withLineCounts({ ...file, hunks }) : file;
  };
}

export function findSampledPaths(views: readonly View[]): Set<string> {
  return new Set(views.filter(({ kind }) => kind === "sample").map(({ path }) => path));
}

async function readHead(file: FileDiff, workspace?: Workspace): Promise<string | null> {
  return file.change === "deleted" || !workspace ? null : workspace.readFile(file.path, "head");
}

function isLarge({ hunks }: FileDiff, largeTokens: number): boolean {
  let [chars, tokens] = [0, 0];
  return hunks.some(({ lines }) =>
    lines.some(({ text }) => {
      chars += text.length;
      if (chars > LARGE_CHARS) return true;
      // Its number and its sign take tokens too.
      tokens += countTokens(text) + 3;
      return tokens > largeTokens;
    }),
  );
}

/** Hunks with nothing to drop are the very list that came in. */
function dropEmbeddedMedia(hunks: Hunk[]): Hunk[] {
  const drop = (text: string): string => text.replace(EMBEDDED_MEDIA, "$1[left out]");
  const holdsMedia = hunks.some(({ lines }) =>
    lines.some(({ text }) => text.length > 1000 && drop(text) !== text),
  );
  if (!holdsMedia) return hunks;
  return hunks.map((hunk) => ({
    ...hunk,
    lines: hunk.lines.map((line) => ({ ...line, text: drop(line.text) })),
  }));
}
