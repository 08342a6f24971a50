import { existsSync, globSync, readFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import GithubSlugger from "github-slugger";
import { fromMarkdown } from "mdast-util-from-markdown";
import { expect, test } from "vitest";

const ROOT = join(import.meta.dirname, "../../..");

const flatten = (node) => [node, ...(node.children ?? []).flatMap(flatten)];
const nodesIn = (file) => flatten(fromMarkdown(readFileSync(file, "utf8")));

function anchorsIn(file) {
  const slugger = new GithubSlugger();
  return nodesIn(file)
    .filter(({ type }) => type === "heading")
    .map((heading) => flatten(heading).map(({ value = "" }) => value))
    .map((texts) => slugger.slug(texts.join("")));
}

function resolves({ page, url }) {
  const [path, anchor] = url.split("#").map(decodeURIComponent);
  const target = path ? resolve(ROOT, dirname(page), path) : join(ROOT, page);
  return existsSync(target) && (!anchor || anchorsIn(target).includes(anchor));
}

test("every relative link and anchor in the repository's Markdown resolves", () => {
  const exclude = (path) => ["node_modules", "dist"].includes(basename(path));
  const links = globSync("**/*.md", { cwd: ROOT, exclude }).flatMap((page) =>
    nodesIn(join(ROOT, page))
      .filter(({ url }) => url && !URL.canParse(url))
      .map(({ url }) => ({ page, url })),
  );
  expect(links).toContainEqual({ page: "README.md", url: "docs/cli.md" });
  expect(links.filter((link) => !resolves(link))).toEqual([]);
});
