import type { SideLine } from "../diff/sides.ts";

export interface Source {
  /** `forge` is a registry's package that a forge serves, as Composer's are. */
  kind: "registry" | "forge" | "host" | "git" | "http" | "local";
  address: string;
  /** Who serves the package: a host, or on a forge, a repository. Never with a password. */
  origin: string;
  /** The package that the address itself names. */
  fetches?: { name: string; version: string } | undefined;
  /** The start of the commit, for a source on git or a forge. */
  commit?: string | undefined;
  line: SideLine;
}

const PUBLIC_REGISTRY = "the public registry";
const REGISTRY_URL =
  /^(?:(?:sparse\+)?https:\/\/(?:registry\.(?:npmjs\.(?:org|com)|yarnpkg\.com)|pypi\.org|files\.pythonhosted\.org|index\.crates\.io)\/|registry\+https:\/\/github\.com\/rust-lang\/crates\.io-index$)/;
const FORGE = /^(?:codeload\.|www\.|api\.)?(github\.com|gitlab\.com|bitbucket\.org|codeberg\.org)$/;

const BERRY_PACKAGE = /^(?<name>.+)@npm:(?<version>[^:]+)(?:::__archiveUrl=(?<url>.+))?$/;
const NPM_TARBALL =
  /\/(?<name>(?:@[^/]+\/)?(?<bare>[^/]+))\/-\/(?:@[^/]+\/)?\k<bare>-(?<version>[^/]+)\.tgz$/;
const PYTHON_ARCHIVE = /\/(?<name>[^/]+?)-(?<version>\d[^/-]*)(?:-[^/]+\.whl|\.tar\.gz|\.zip)$/;

export function parseSource(address: string, line: SideLine, onForge?: string): Source {
  return { ...parseAddress(address, onForge !== undefined), address, line };
}

function parseAddress(address: string, onForge: boolean): Omit<Source, "address" | "line"> {
  if (address === "") return { kind: "registry", origin: PUBLIC_REGISTRY };
  const berry = BERRY_PACKAGE.exec(address);
  const archive = berry?.groups?.url;
  if (archive) return parseAddress(unescaped(archive), onForge);
  if (berry) return { kind: "registry", origin: PUBLIC_REGISTRY, fetches: packageIn(berry) };
  if (/^(?:file|link|portal|workspace):|^[^:]*$/.test(address)) {
    return { kind: "local", origin: "a local path" };
  }

  const url = URL.parse(
    address
      .replace(/^github:/, "git://github.com/")
      .replace(/^(?:git\+)?(?:ssh:\/\/)?git@([\w.-]+):(?!\d+\/)/, "git://$1/")
      .replace(/^(?:registry|sparse)\+/, ""),
  );
  if (!url?.host) return { kind: "host", origin: "an address that is not a URL" };
  const path = unescaped(url.pathname);
  const fetches = packageIn(NPM_TARBALL.exec(path) ?? PYTHON_ARCHIVE.exec(path));
  if (REGISTRY_URL.test(address)) return { kind: "registry", origin: PUBLIC_REGISTRY, fetches };
  if (url.protocol.endsWith("http:")) return { kind: "http", origin: `http://${url.host}` };

  const forge = FORGE.exec(url.host)?.[1];
  if (!forge && url.protocol === "https:" && !path.endsWith(".git")) {
    return { kind: "host", origin: url.host, fetches };
  }
  const repository = url.pathname
    .replace(url.host === "api.github.com" ? /^\/repos/ : "", "")
    .split("/", 3)
    .join("/")
    .replace(/\.git$/, "")
    .slice(0, 100);
  const commit = /[\da-f]{40}$/.exec(address)?.[0].slice(0, 7);
  return {
    kind: forge && onForge ? "forge" : "git",
    origin: (forge ?? url.host) + repository,
    commit,
  };
}

function packageIn(match: RegExpExecArray | null): Source["fetches"] {
  const { name, version } = match?.groups ?? {};
  return name && version ? { name, version } : undefined;
}

/** Only the escapes of a URL's own punctuation, so that no new character can come in by one. */
function unescaped(text: string): string {
  return text.replace(/%(?:2[1bf]|3a|40)/gi, decodeURIComponent);
}
