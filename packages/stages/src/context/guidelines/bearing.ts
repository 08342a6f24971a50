import type { Item } from "./items.ts";

/**
 * How an item bears on a review: it states a `rule` for code, it is `background` that may hide one,
 * or it is plainly about something else. A heading alone never makes it `unrelated`.
 */
export type Bearing = "rule" | "background" | "unrelated";

function anyOf(words: string): string {
  return `(?:${words.trim().split(/\s+/).join("|").replaceAll("_", "\\s")})`;
}

const TOOL =
  anyOf(`npm npx pnpm yarn bun bunx deno node turbo nx uv uvx pip3? poetry python3? pytest
  tox ruff cargo rustup go make cmake ninja just bundle rake composer mvn gradle dotnet mix docker git gh
  cd source bash sh brew apt(?:-get)? pre-commit \\./\\S+`);
const COMMAND = new RegExp(`^[ \\t]*(?:\\$ )?${TOOL}(?: +[\\w.'"/-]|$)`, "m");
const SHELL = /^(?:(?:ba|z|fi)?sh|shell|console|powershell|bat|cmd)$/i;

const RULE_WORD = new RegExp(
  `\\b${anyOf(`must(?:n't)? never always should(?:n't)? shall forbid(?:den)? prohibited banned
    disallowed mandatory belongs?`)}\\b|^[\\W\\d]*${anyOf("do_not don't avoid prefer ensure make_sure")}\\b|[❌🚫]`,
  "iu",
);
const ORDER = new RegExp(
  `^[\\W\\d]*${anyOf(`use keep return throw raise wrap validate escape pass put name handle treat log
    store declare define follow guard reject no every all only`)}\\s`,
  "i",
);
/** Found in rules, and as often in descriptions. */
const HINT_OF_A_RULE = new RegExp(
  `\\b${anyOf(`not cannot \\w+n't no only avoid\\w* prefer\\w* instead rather_than allowed deprecated
    require[sd]? needs? ha(?:s|ve)_to stays? use bad good wrong`)}\\b`,
  "i",
);

/** What a developer or an agent does around the code. "Run a query" and "commit a key" are not. */
const CHORE = new RegExp(
  [
    `\\b(?:re-?)?run(?:ning)?\\b.{0,40}\\b${anyOf("tests? suite specs lint(?:er|ers|ing)? formatter pre-commit typecheck commands")}\\b`,
    `\\b${anyOf(`commit_(?:messages?|subjects?|titles?|hooks?) conventional_commits? (?:own|separate|single)_(?:logical_)?commit squash\\w* force.push\\w*
      branch_names? (?:open|submit|creat|mak)\\w*_(?:an?_|the_)?(?:PR|pull_request)s? (?:PR|pull_request)_(?:title|description|template)s?
      before_(?:committing|pushing) ask_the_user user_asks if_asked when_asked been_asked by_the_user sub-?agents?`)}\\b`,
    `\\b${anyOf("read see")}\\b.{0,30}‹document›`,
  ].join("|"),
  "i",
);
const RUNS = /\b(?:(?:re-?)?run|execut|install|launch|rebuild)/i;
/** Under a heading about chores, these words are enough. */
const CHORE_WORD = new RegExp(
  `\\b${anyOf(`(?:pre-|re)?(?:run|build|install|launch)\\w* built toolchain scripts? lint\\w* e2e CI VMs?
    PRs? pull_requests? commits? branch(?:es)? skills? terminal`)}\\b|‹command›|‹link›`,
  "i",
);
const CHORE_HEADING = new RegExp(
  `\\b${anyOf(`build\\w* commands? setup install\\w* running quick.?(?:start|reference) getting_started
    prerequisites environment verif\\w+ commits? PRs? pull_requests? git releas\\w+ workflow agent_instructions`)}\\b`,
  "i",
);
const TOUR_HEADING = /\b(?:layout|structure|overview|architecture|organi[sz]ation|director|map\b)/i;
const MANNERS_HEADING = /^(?:personality|persona|tone|(?:communication|response) style)$/i;
const RULE_HEADING = new RegExp(
  `\\b${anyOf(`rules? conventions? style standards? guidelines constraints invariants security safety
    patterns mistakes pitfalls gotchas boundaries practices principles review\\w*`)}\\b`,
  "i",
);
/** A path or a class's name, and then what it is. */
const TOUR_ENTRY =
  /^[-*+]\s+(?=[^:\n]{0,80}(?:\/|[a-z][A-Z]))(?:\*\*[^*\n]+\*\*|`[^`\n]+`|\S+)\s*[:–—-]\s/;
const FILE_TREE = /^(?:.*[│├└]|\S+\/)/m;
const PLAIN_TEXT = /^(?:|te?xt|md|markdown)$/;
const ABOUT_ITSELF = /^\W*This (?:file|guide|document) (?:provides|is for|gives|contains)\b/;

export function judgeBearing(item: Item): Bearing {
  const { headings, leadIn, text, language } = item;
  const heading = headings.at(-1) ?? "";
  const isIntroducedAsRule = statesRule(leadIn) || (RULE_WORD.test(heading) && statesRule(heading));
  const isAmongRules = RULE_HEADING.test(`${heading} ${leadIn}`);
  if (language !== undefined) {
    if (!isExample(item)) {
      return RULE_WORD.test(leadIn) && isIntroducedAsRule ? "background" : "unrelated";
    }
    if (isIntroducedAsRule) return RULE_WORD.test(`${leadIn} ${heading}`) ? "rule" : "background";
    // An example without a word of right or wrong shows what the code around the change shows too.
    const isProse = PLAIN_TEXT.test(language) && !FILE_TREE.test(text);
    const hasVerdict = RULE_WORD.test(text) || HINT_OF_A_RULE.test(text);
    return isProse || hasVerdict || isAmongRules ? "background" : "unrelated";
  }
  if (statesRule(text)) return MANNERS_HEADING.test(heading) ? "background" : "rule";
  if (isAboutChores(item)) return "unrelated";
  if (isIntroducedAsRule || isAmongRules) return "rule";
  if (HINT_OF_A_RULE.test(abstract(text))) return "background";
  const isTour = TOUR_ENTRY.test(text) && headings.some((one) => TOUR_HEADING.test(one));
  return isTour || MANNERS_HEADING.test(heading) ? "unrelated" : "background";
}

/** A block of code that isn't commands for a shell. */
export function isExample({ language, text }: Item): boolean {
  if (language === undefined) return false;
  return !SHELL.test(language) && !(language === "" && COMMAND.test(text));
}

/** Whether each of its sentences is, or most of them under a heading that says so. */
function isAboutChores({ headings, text }: Item): boolean {
  const isUnderChores = headings.some((one) => CHORE_HEADING.test(one));
  const sentences = splitSentences(text).filter((sentence) => /\p{L}/u.test(sentence));
  const chores = sentences.filter(
    (sentence) =>
      CHORE.test(sentence) ||
      sentence.includes("‹command›") ||
      ABOUT_ITSELF.test(sentence) ||
      isPointer(sentence) ||
      (isUnderChores && CHORE_WORD.test(sentence)),
  );
  return (
    chores.length === sentences.length || (isUnderChores && chores.length > sentences.length / 2)
  );
}

/** Clause by clause, so that "Never edit gen/, run `make gen`" is a rule and not a command. */
function statesRule(text: string): boolean {
  const clauses = splitSentences(text).flatMap((it) => it.split(/[,;:]\s|\s[–—]\s/));
  return clauses.some((clause, at) => {
    const hasCommand = clause.includes("‹command›");
    if (CHORE.test(clause) || (hasCommand && RUNS.test(clause))) return false;
    return RULE_WORD.test(clause) || (at === 0 && !hasCommand && ORDER.test(clause));
  });
}

function splitSentences(text: string): string[] {
  return abstract(text).split(/(?<=[.!?])(?<!\be\.g\.|\bi\.e\.)\s+|\n\s*[-*+|]\s/);
}

/** A label and a link, such as "Routing: https://…", or an import such as "@AGENTS.md". */
function isPointer(sentence: string): boolean {
  return /(?::|\bsee)\s*‹(?:link|document)›\W*$|^@\S+$/i.test(sentence);
}

/** Puts its kind in place of each link and span of code, whose own words would mislead. */
function abstract(text: string): string {
  return text
    .replaceAll("’", "'")
    .replace(/\[[^[\]\n]*\.md`?\]\([^()\s]*\)|`[^`\s]+\.md`/g, "‹document›")
    .replace(/`([^`]+)`/g, (_, code: string) =>
      code.includes(" ") && COMMAND.test(code) ? "‹command›" : "‹code›",
    )
    .replace(/\]\([^()\s]*\)/g, "]")
    .replace(/<?https?:\/\/\S*[^\s.,]/g, "‹link›")
    .replaceAll("**", "");
}
