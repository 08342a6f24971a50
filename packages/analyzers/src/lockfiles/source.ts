import type { SideLine } from "@revtrace/core/internal";

export interface Source {
  kind: "registry" | "host" | "git" | "http" | "local";
  /** Who serves the package: a host, or on a forge, a repository. Never with a password. */
  origin: string;
  /** The package that the address itself names. */
  fetches?: { name: string; version: string } | undefined;
  /** The start of the commit, for a git source. */
  commit?: string | undefined;
  line: SideLine;
}

const PUBLIC_REGISTRY = "the public registry";
const REGISTRY_URL =
  /^(?:(?:sparse\+)?https:\/\/(?:registry\.(?:npmjs\.(?:org|com)|yarnpkg\.com)|pypi\.org|files\.pythonhosted\.org|index\.crates\.io)\/|registry\+https:\/\/github\.com\/rust-lang\/crates\.io-index$)/;
const FORGE = /^(?:codeload\.|www\.)?(github\.com|gitlab\.com|bitbucket\.org|codeberg\.org)$/;

const BERRY_PACKAGE = /^(?<name>.+)@npm:(?<version>[^:]+)(?:::__archiveUrl=(?<url>.+))?$/;
const NPM_TARBALL =
  /\/(?<name>(?:@[^/]+\/)?(?<bare>[^/]+))\/-\/(?:@[^/]+\/)?\k<bare>-(?<version>[^/]+)\.tgz$/;
const PYTHON_ARCHIVE = /\/(?<name>[^/]+?)-(?<version>\d[^/-]*)(?:-[^/]+\.whl|\.tar\.gz|\.zip)$/;

export function parseSource(address: string, line: SideLine): Source {
  const berry = BERRY_PACKAGE.exec(address);
  const archive = berry?.groups?.url;
  if (archive) return parseSource(unescaped(archive), line);
  if (berry) return { kind: "registry", origin: PUBLIC_REGISTRY, fetches: packageIn(berry), line };
  if (/^(?:file|link|portal|workspace):|^[^:]*$/.test(address)) {
    return { kind: "local", origin: "a local path", line };
  }

  const url = URL.parse(
    address
      .replace(/^github:/, "git://github.com/")
      .replace(/^(?:git\+)?(?:ssh:\/\/)?git@([\w.-]+):(?!\d+\/)/, "git://$1/")
      .replace(/^(?:registry|sparse)\+/, ""),
  );
  if (!url?.host) return { kind: "host", origin: "an address that is not a URL", line };
  const path = unescaped(url.pathname);
  const fetches = packageIn(NPM_TARBALL.exec(path) ?? PYTHON_ARCHIVE.exec(path));
  if (REGISTRY_URL.test(address))
    return { kind: "registry", origin: PUBLIC_REGISTRY, fetches, line };
  if (url.protocol.endsWith("http:")) return { kind: "http", origin: `http://${url.host}`, line };

  const forge = FORGE.exec(url.host)?.[1];
  if (!forge && url.protocol === "https:" && !path.endsWith(".git")) {
    return { kind: "host", origin: url.host, fetches, line };
  }
  const repository = url.pathname
    .split("/", 3)
    .join("/")
    .replace(/\.git$/, "")
    .slice(0, 100);
  const commit = /[\da-f]{40}$/.exec(address)?.[0].slice(0, 7);
  return { kind: "git", origin: (forge ?? url.host) + repository, commit, line };
}

function packageIn(match: RegExpExecArray | null): Source["fetches"] {
  const { name, version } = match?.groups ?? {};
  return name && version ? { name, version } : undefined;
}

/** Only the escapes of a URL's own punctuation, so that no new character can come in by one. */
function unescaped(text: string): string {
  return text.replace(/%(?:2[1bf]|3a|40)/gi, decodeURIComponent);
}
