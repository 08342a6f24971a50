import { delimiter, join } from "node:path";
import { listAncestors } from "./projects.ts";

/** Whole names only: a prefix such as `GO` or `NPM_` would let keys through. */
const KEPT_VARIABLES = new Set(
  `HOME USER LOGNAME SHELL LANG LC_ALL LC_CTYPE TZ LD_LIBRARY_PATH
  XDG_CACHE_HOME XDG_CONFIG_HOME XDG_DATA_HOME
  VIRTUAL_ENV CONDA_PREFIX PYENV_ROOT PYENV_VERSION ASDF_DIR ASDF_DATA_DIR VOLTA_HOME
  GOROOT GOPATH GOCACHE GOMODCACHE GOFLAGS CGO_ENABLED CC CXX JAVA_HOME CARGO_HOME RUSTUP_HOME
  SYSTEMROOT COMSPEC PATHEXT USERPROFILE APPDATA LOCALAPPDATA`.split(/\s+/),
);

const PLAIN_AND_OFFLINE = {
  CI: "1",
  NO_COLOR: "1",
  PYTHONDONTWRITEBYTECODE: "1",
  // The order of a printed set would otherwise differ from run to run.
  PYTHONHASHSEED: "0",
  RUFF_NO_CACHE: "true",
  UV_OFFLINE: "1",
  GOPROXY: "off",
  GONOPROXY: "none",
  GOTOOLCHAIN: "local",
  COREPACK_ENABLE_NETWORK: "0",
  npm_config_offline: "true",
  npm_config_update_notifier: "false",
  // Otherwise pnpm reinstalls, through a scratch copy's links, into the user's node_modules.
  pnpm_config_verify_deps_before_run: "false",
};

export const VIRTUAL_ENVIRONMENTS = [".venv", "venv"];
const TOOL_FOLDERS = [
  "node_modules/.bin",
  ...VIRTUAL_ENVIRONMENTS.map((name) =>
    join(name, process.platform === "win32" ? "Scripts" : "bin"),
  ),
];

/** All that a check gets to see. The project's own tools come first on its PATH. */
export function buildCheckEnvironment(
  source: NodeJS.ProcessEnv,
  { root, folder, temp }: { root: string; folder: string; temp: string },
): NodeJS.ProcessEnv {
  const kept = Object.entries(source).filter(([name]) => KEPT_VARIABLES.has(name.toUpperCase()));
  const ownTools = listAncestors(folder).flatMap((above) =>
    TOOL_FOLDERS.map((tools) => join(root, above, tools)),
  );
  return {
    ...Object.fromEntries(kept),
    ...PLAIN_AND_OFFLINE,
    PATH: ownTools.concat(source.PATH || []).join(delimiter),
    TMPDIR: temp,
    TEMP: temp,
    TMP: temp,
    COVERAGE_FILE: join(temp, "coverage"),
  };
}
