// What a commit's message says: its pull request, whether it is a fix, and what it points at.

/** Enough for any message that a person wrote, and it bounds the patterns' work. */
const LONGEST_MESSAGE = 4000;

/** How GitHub, Gitea, Bitbucket, Azure DevOps and plain git (or GitLab) word a merge. */
const MERGE_SUBJECTS = [
  /^Merge pull request #(?<pr>\d{1,9}) (?:in \S+ )?from (?:[^/\s]+\/)?(?<branch>\S+)/,
  /^Merge pull request '(?<title>.*)' \(#(?<pr>\d{1,9})\) from (?:\S+:)?(?<branch>\S+)/,
  /^Merged in (?<branch>\S+) \(pull request #(?<pr>\d{1,9})\)/,
  /^Merged PR (?<pr>\d{1,9}): (?<title>.*)/,
  /^Merge (?:remote-tracking branch '[^/']+\/|branch '|tag ')(?<branch>[^']+)'/,
  /^Merge (?<branch>\S+) into /,
];
const SQUASH_NUMBER = /\s*\([#!](\d{1,9})\)$/;
const TRAILER_NUMBER = /^(?:See merge request \S*!|PR-URL: \S*\/pull\/)(\d{1,9})$/m;

export interface Heading {
  /** Undefined where git's own words are all there is. */
  title: string | undefined;
  pr: number | undefined;
  /** The branch that it merges. */
  branch: string | undefined;
}

export function readSubject(message: string): string {
  return message.slice(0, LONGEST_MESSAGE).split("\n", 1)[0]?.trim() ?? "";
}

export function readHeading(message: string): Heading {
  const subject = readSubject(message);
  const merge = MERGE_SUBJECTS.map((pattern) => pattern.exec(subject)?.groups).find(Boolean);
  const pr = merge?.pr ?? (SQUASH_NUMBER.exec(subject) ?? TRAILER_NUMBER.exec(message))?.[1];
  const firstOfBody = pr && readSubject(message.slice(subject.length).trim());
  return {
    title: merge ? (merge.title ?? (firstOfBody || undefined)) : subject.replace(SQUASH_NUMBER, ""),
    pr: pr ? Number(pr) : undefined,
    branch: merge?.branch,
  };
}

const FIX_WORDS =
  /(?<![a-z])(?:(?:bug|hot)?fix(?:e[sd]|ing)?|bugs?|regress(?:ions?|ed)|revert(?:s|ed)?|repair(?:s|ed)?)(?![a-z])/i;
/** Fixes are often named after the harm, or after what they now do about it. */
const HARM_WORDS =
  /\b(?:crash\w*|panic\w*|segfault\w*|leak\w*|deadlock\w*|hangs?|race|(?:ov|und)erflow\w*|broken?|breaks|wrong\w*|incorrect\w*|correct(?:s|ed|ly)?|properly|prevent\w*|avoid\w*|restore[sd]?|resolve[sd]|guard|handle|ensure|don'?t|do not|stop|missing|off[- ]by[- ]one|vulnerab\w+|CVE-\d+|GHSA|NPE|null ?(?:pointer|ref)\w*|use[- ]after[- ]free|double[- ]free|commit from fork)\b/i;
const CLOSES_ISSUE = /\b(?:fix(?:e[sd])?|bug):? +(?:\S*#\d|https?:|gh-\d|[A-Z]+-\d)/i;
const OTHER_KIND =
  /^\W*(?:docs?|tests?|style|ci|chore|build|refactor|perf|feat|feature|release|deps)\b[^:\s]*:/i;
/** New work closes issues too. */
const NEW_WORK = /^(?:\[[^\]]*\] *)?(?:add (?:a )?new|(?:add )?support|introduce|implement)\b/i;
const NO_BUG =
  /\b(?:typos?|spelling|grammar|lint(?:s|er|ing)?|clippy|phpstan|mypy|(?:code|coding) ?style|formatting|whitespace|docstrings?|javadoc|changelog|readme|(?:merge )?conflicts|(?:review|pr) (?:comments|feedback))\b|\bfix(?:e[sd]|ing)? (?:the |a |some )?(?:cs|ci|docs?|documentation|comments?|tests?|specs?|style|(?:\w+ )?warnings?)\W*$/i;

/** How surely the message is a bug fix's, from 0 to 1. */
export function rateFix(message: string): number {
  const subject = readSubject(message).replace(SQUASH_NUMBER, "");
  const body = message.slice(subject.length, LONGEST_MESSAGE);
  if (OTHER_KIND.test(subject) || NEW_WORK.test(subject)) return 0;
  // A linter's own fixes are about lint and whitespace, but they close an issue.
  if (NO_BUG.test(subject) && !CLOSES_ISSUE.test(subject)) return 0;
  if (FIX_WORDS.test(subject)) return 1;
  const isHarm = HARM_WORDS.test(subject);
  if (CLOSES_ISSUE.test(body) || /\bregression\b(?! test)/i.test(body)) return isHarm ? 1 : 0.6;
  return isHarm ? 0.6 : 0;
}

const TIDYING =
  /^\W*(?:docs?|style|tests?)\b[^:\s]*:|\b(?:clean ?up|tidy|renam\w+|reformat\w*|typos?|lint|clippy|phpstan|mypy|type ?hints|(?:add|more) (?:\w+ )?types)\b(?!\/)/i;

/** Such a change rewrites many lines, and seldom what they do. */
export function isTidying(title: string): boolean {
  return TIDYING.test(title);
}

export interface Mention {
  /** The start of a commit's id, `#12` for a pull request, or the subject that a revert quotes. */
  name: string;
  /** `blames` if it is named as a cause. */
  role: "reverts" | "blames" | "names";
}

const NAMES =
  /(?:(?<![\w/])[#!]|(?<=\breverts \S{1,100})#|\/(?:pulls?|merge_requests)\/|\bPR )(\d{1,9})\b|\b([\da-f]{7,64})\b/gi;
const REVERTS = /\breverts?(?:ed|ing)? (?:commit |pull request |PR )?\S*$/i;
const CAUSE =
  /\b(?:introduc|regress|caused|broke|break|culprit|bisect|oversight|overlook|mistake|bug (?:in|from))|^Fixes: $/i;
const COPIED = /cherry.?pick|backport/i;

export function findMentions(message: string): Mention[] {
  const subject = readSubject(message).replace(SQUASH_NUMBER, "");
  const text = `${subject}\n${message.slice(readSubject(message).length, LONGEST_MESSAGE)}`;
  const mentions = Array.from(text.matchAll(NAMES)).flatMap(
    ({ 1: pr, 2: sha, index }): Mention[] => {
      // A sentence may be wrapped over lines.
      const lead =
        text
          .slice(Math.max(0, index - 100), index)
          .split(/\n\n|[.!?]\s/)
          .at(-1) ?? "";
      if (COPIED.test(lead)) return [];
      const isCause = CAUSE.test(lead) || CAUSE.test(lead.split("\n").at(-1) ?? "");
      const role = REVERTS.test(lead) ? "reverts" : isCause ? "blames" : "names";
      return [{ name: sha ?? `#${pr}`, role }];
    },
  );
  const quoted = /^Revert "(.+)"$/.exec(subject)?.[1];
  const isNamed = mentions.some(({ role }) => role === "reverts");
  return quoted && !isNamed ? [{ name: quoted, role: "reverts" }, ...mentions] : mentions;
}
