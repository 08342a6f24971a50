import { join, posix } from "node:path";
import { git, HISTORIES, HISTORY_NAMES } from "../histories.ts";
import type { Corpus, SourceFile } from "./made-up-code.ts";

/**
 * The source files of the histories in `folder`, copied as often as it takes. A file is cut to
 * length at a blank line, or lengthened with those of its language that follow it.
 */
export function realCode(folder: string): Corpus {
  const files = HISTORY_NAMES.flatMap((name) => {
    const [repository, commit] = [join(folder, name), HISTORIES[name]];
    return git(repository, "ls-tree", "-r", "-z", "--name-only", commit)
      .split("\0")
      .filter((path) => /\.(?:[jt]sx?|py|go)$/.test(path))
      .map((path): SourceFile => {
        return { path: `${name}/${path}`, text: git(repository, "show", `${commit}:${path}`) };
      });
  });
  // A stride mixes the projects, so that a few files are not all from the first.
  const mixed = files
    .map((file, at) => ({ file, place: (at * 0.618_034 + 0.5) % 1 }))
    .sort((a, b) => a.place - b.place)
    .map(({ file }) => file);
  const byExtension = Map.groupBy(files, ({ path }) => posix.extname(path));
  return (index, _count, lines) => {
    const first = mixed[index % mixed.length];
    if (!first) throw new Error(`${folder} holds no source files.`);
    const kin = byExtension.get(posix.extname(first.path)) ?? [first];
    const text: string[] = [];
    for (let at = kin.indexOf(first); text.length < lines; at++) {
      for (const line of kin[at % kin.length]?.text.split("\n") ?? []) {
        if (text.length >= lines && (line === "" || text.length >= lines * 1.2)) break;
        text.push(line);
      }
    }
    const path = `copy${Math.floor(index / mixed.length)}/${first.path}`;
    return { path, text: `${text.join("\n")}\n` };
  };
}
