import { filesIn, isLockfile, listLines } from "@revtrace/core/internal";

const VERSION = /(?<![\w.])v?(\d+(?:\.\d+)*)(?![\w])/g;
const DIGEST = /[\da-f]{12,}/g;
const FROM_TO = /\bfrom \D{0,3}(\d+(?:\.\d+)*)\S* to \D{0,3}(\d+(?:\.\d+)*)(?!\w)/;
/** As Renovate words one. */
const MAJOR = / to v\d+(?![\w.])|\(major\)/;

/**
 * Whether a first number changes, or a version falls, in the title or outside the lockfiles. It
 * shares no code with the gate, which would otherwise choose what it is measured on.
 */
export function isMajorOrDowngrade(title: string, diff: string): boolean {
  const [, from, to] = FROM_TO.exec(title.replace(/\b(?=\d*[a-f])[\da-f]{7,}/g, "")) ?? [];
  if (MAJOR.test(title) || (from && to && isJump(from, to))) return true;
  return [...filesIn(diff)].some((file) => {
    if (isLockfile(file.path)) return false;
    const lines = listLines(file)
      .filter(({ kind, text }) => kind !== "context" && text.length < 300)
      .map(({ kind, text }) => ({ kind, text: text.replace(DIGEST, "") }));
    const alike = Map.groupBy(lines, ({ text }) => text.replace(VERSION, ""));
    return [...alike.values()].some((group) => {
      const [old = [], now = []] = ["deleted", "added"].map((side) =>
        listVersions(group.find(({ kind }) => kind === side)?.text),
      );
      const isSource = /\.(?:[cm]?js|map)$/.test(file.path);
      return !isSource && now.some((version, at) => isJump(old[at] ?? version, version));
    });
  });
}

function listVersions(text = ""): string[] {
  return Array.from(text.matchAll(VERSION), ([, version = ""]) => version);
}

function isJump(from: string, to: string): boolean {
  const isLower = to.localeCompare(from, "en", { numeric: true }) < 0;
  return isLower || Number.parseInt(from, 10) !== Number.parseInt(to, 10);
}
