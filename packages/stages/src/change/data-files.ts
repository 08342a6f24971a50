import { posix } from "node:path";
import type { FileDiff } from "@revtrace/core";
import { listBothPaths } from "../shared/rules.ts";

const DATA_NAME =
  /\.(?:[ctp]sv|jsonl|ndjson|(?:geo|topo)json|har|log(?:\.\d+)?|snap|ambr|svg|b64|base64|(?:[cm]?[jt]s|css)\.map)$/i;
/** Translations and subtitles, tracks and maps, 3D models, and sequences and other science data. */
const SPECIAL_DATA_NAME =
  /\.(?:pot?|xlf|xliff|srt|vtt|dic|gpx|kml|osm|obj|stl|ply|gltf|fa|fast[aq]|vcf|pdb|arff)$/i;
/** Elsewhere these configure, even under `data`, as Puppet's and Odoo's do. */
const MARKUP_FIXTURE = /(?:^|\/)(?:testdata|_*fixtures_*|cassettes)\/.*\.(?:xml|ya?ml)$/i;
/** These hold data or configuration, so their place or their shape must tell which. */
const UNCLEAR_NAME = /\.(?:json|txt|dat|out|golden)$/i;
const MAY_CONFIGURE = /\.(?:[ctp]sv|jsonl?|ndjson|txt|dat|xml|ya?ml)$/i;
const DATA_WORD =
  /(?:^|[/._-])(?:(?:test)?data(?:sets?)?|fixtures?|snapshots?|samples?|golden|expected|mocks?|corpus)(?=[/._-])/i;
const CONFIG_NAME =
  /^\.|^(?:package|composer|deno|bower|npm-shrinkwrap|cmakelists|pom|build|action)\.|compose\.|config|settings|manifest|requirements|constraints|polic(?:y|ies)|permissions|redirects|\.access\.csv$|(?:^|[._-])(?:lock|acl|rbac|tf|tfvars|schema)[._-]/i;
const REGULAR_FILE = "100644";

const RUNS_IN_ANY_FILE = /^#!|<\?php/;
const RUNS_IN_SVG =
  /<(?:[\w-]{1,40}:)?(?:script|foreignObject|iframe|embed|object|handler)\b|<!ENTITY|<\?xml-stylesheet|(?:^|[\s"'])on[a-z]{1,40}\s{0,40}=|javascript:|attributeName\s{0,40}=\s{0,40}["'](?:on|(?:xlink:)?href)|href\s{0,40}=\s{0,40}["'](?!#|https?:|data:image\/(?:png|jpe?g|gif|webp))/im;
/** An entity, a tag that builds an object, a template, and a step of a pipeline. */
const RUNS_IN_FIXTURE =
  /<!ENTITY|<(?:xsl:)?script\b|!(?:!python|ruby)\/|<%|^[ -]{0,40}(?:run|script|command):/m;
/** Jest runs a snapshot file as JavaScript. */
const RUNS_IN_SNAPSHOT = /(?<!\\)\$\{|(?<!\\)`;\s*(?!\s|exports\[|$)/;

/** Whether its name and mode allow the file to be data. A script that is renamed stays a script. */
export function mayBeData(file: FileDiff): boolean {
  return (
    [file.oldMode, file.newMode].every((mode) => mode === null || mode === REGULAR_FILE) &&
    listBothPaths(file).every(
      (path) =>
        [DATA_NAME, SPECIAL_DATA_NAME, MARKUP_FIXTURE, UNCLEAR_NAME].some((it) => it.test(path)) &&
        !(MAY_CONFIGURE.test(path) && CONFIG_NAME.test(posix.basename(path))),
    )
  );
}

/** Whether nothing in the file can run or configure. `head` is its whole text, if known. */
export function isInertData(file: FileDiff, head: string | null): boolean {
  if (!mayBeData(file)) return false;
  const { path, change } = file;
  const lines = file.hunks.flatMap((hunk) => hunk.lines);
  const side = lines.filter(({ kind }) => change === "deleted" || kind !== "deleted");
  const text = head ?? side.map((line) => line.text).join("\n");
  const seesStart = head !== null || file.hunks[0]?.newStart === 1;
  if (RUNS_IN_ANY_FILE.test(text)) return false;
  if (/\.svg$/i.test(path)) {
    // A hunk alone may lie inside a script.
    const seesAll = head !== null || change === "added" || change === "deleted";
    return !RUNS_IN_SVG.test(text) && (seesAll || side.every((line) => /^\s*</.test(line.text)));
  }
  if (/\.snap$/i.test(path)) return !RUNS_IN_SNAPSHOT.test(text);
  if (MARKUP_FIXTURE.test(path)) return !RUNS_IN_FIXTURE.test(text);
  const isJsonTable = /\.json$/i.test(path) && seesStart && /^\s*\[/.test(text);
  return [DATA_NAME, SPECIAL_DATA_NAME, DATA_WORD].some((it) => it.test(path)) || isJsonTable;
}
