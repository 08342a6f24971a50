import { format, indented, JSON_TEXT, SOURCE, STARTS, VERSION } from "./format.ts";

const r = String.raw;

const NAME = r`[\w.-]{1,200}`;
const BRACKETS = r`[{}]|[}\]],?|`;
/** With no colon, it can't be an address. */
const PLAIN_TEXT = r`"(?:[\w .,*<>=!~^|()@/#$+-]|\\\\){0,500}"`;
const COMPOSER_ADDRESS_KEYS = "url|reference|shasum|notification-url|mirrors|transport-options";

export const COMPOSER = format(
  `${STARTS}${indented(12)}"name": "(?<name>${NAME}/${NAME})",`,
  `${indented(12)}"version": "(?<version>v?${VERSION}|dev-[\\w./-]{1,200})",?`,
  `${indented(16)}(?<onForge>)"url": "(?<source>${SOURCE})",?`,
  r`${indented(16)}"reference": "(?<checksum>[\da-f]{40})",?`,
  r`${indented(16)}"shasum": "",?|"notification-url": "https://packagist\.org/downloads/",?`,
  `(?<installScript>)"type": "composer-(?:plugin|installer)",?`,
  // An author, a page for funding or support, or a remark
  `${indented(20)}"(?:name|email|homepage|role|url|type)": ${JSON_TEXT},?`,
  `${indented(16)}"(?:source|issues|docs|email|forum|wiki|irc|chat|rss|security)": ${JSON_TEXT},?`,
  `"(?:description|homepage|time|abandoned|content-hash|plugin-api-version)": ${JSON_TEXT},?`,
  r`"(?!(?:${COMPOSER_ADDRESS_KEYS})")(?:[\w./-]|\\\\){0,200}": (?:[{[]|\[\],?|\{\},?|(?:true|false|\d{1,3}),?)`,
  // A dependency, or a file to load
  `(?!"(?:${COMPOSER_ADDRESS_KEYS})":)(?!(?<=^ {12})"(?:name|version)":)(?<requires>${PLAIN_TEXT}(?:: ${PLAIN_TEXT})?),?`,
  // A suggestion
  `${indented(16)}"(?:${NAME}/|ext-)${NAME}": ${JSON_TEXT},?`,
  BRACKETS,
);

const NUGET_RANGE = r`"[\w .,*()[\]+-]{1,200}"`;

export const NUGET = format(
  r`${STARTS}${indented(6)}"(?<name>${NAME})": \{`,
  r`${STARTS}${indented(4)}"[\w.,=/-]{1,200}": \{(?:\},?)?`,
  `${indented(8)}"resolved": "(?<version>${VERSION})",?`,
  r`${indented(8)}"contentHash": "(?<checksum>[A-Za-z\d+/]{86}==)",?`,
  `${indented(8)}(?:"type": "(?:Direct|Transitive|CentralTransitive|Project)"|"requested": ${NUGET_RANGE}),?`,
  `${indented(10)}(?<requires>"${NAME}": ${NUGET_RANGE}),?`,
  r`"version": \d,|"dependencies": \{`,
  BRACKETS,
);

/** Another index than PyPI is left out, since its name doesn't say where it is. */
export const PIPENV = format(
  r`${STARTS}${indented(8)}"(?!(?:hash|requires)")(?<name>${NAME})": \{`,
  r`(?<listed>)"(?<checksum>sha256:[\da-f]{64})",?`,
  `"version": "===?(?<version>${VERSION})",?`,
  `"index": "pypi",?|"markers": ${JSON_TEXT},?`,
  r`"(?:hashes|extras|sources)": \[|"(?:_meta|hash|requires|default|develop)": \{(?:\},?)?`,
  r`"sha256": "[\da-f]{64}"|"pipfile-spec": \d,|"python(?:_full)?_version": "${VERSION}",?`,
  r`"name": "pypi",|"url": "https://pypi\.org/simple/?",|"verify_ssl": true`,
  // An extra
  `${indented(16)}(?<requires>"${NAME}"),?`,
  BRACKETS,
);
