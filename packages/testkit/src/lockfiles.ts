import { createHash } from "node:crypto";

export interface LockedPackage {
  name: string;
  version: string;
  /** In place of the public registry. */
  host?: string;
  /** Changes the checksum. */
  content?: string;
  runsScript?: boolean;
}

function digest(p: LockedPackage, algorithm: string, encoding: "hex" | "base64"): string {
  return createHash(algorithm).update(`${p.name}${p.version}${p.content}`).digest(encoding);
}
const integrity = (p: LockedPackage): string => `sha512-${digest(p, "sha512", "base64")}`;
const sha256 = (p: LockedPackage): string => digest(p, "sha256", "hex");
const tarball = (p: LockedPackage): string =>
  `${p.host ?? "https://registry.npmjs.org"}/${p.name}/-/${p.name}-${p.version}.tgz`;

const npm = (p: LockedPackage): string => `    "node_modules/${p.name}": {
      "version": "${p.version}",
      "resolved": "${tarball(p)}",
      "integrity": "${integrity(p)}",
${p.runsScript ? '      "hasInstallScript": true,\n' : ""}      "license": "MIT",
      "dependencies": {
        "@scope/ms": "^2.1.0 || >=3"
      },
      "dev": true,
      "optional": true
    },
`;
const berry = (p: LockedPackage, dependencies = ['ms: "npm:^2.1.0"']): string => `"${p.name}@npm:*":
  version: ${p.version}
  resolution: "${p.name}@npm:${p.version}${p.host ? `::__archiveUrl=${encodeURIComponent(tarball(p))}` : ""}"
  dependencies:
${dependencies.map((line) => `    ${line}\n`).join("")}  checksum: 10c0/${digest(p, "sha512", "hex")}
  languageName: node
  linkType: hard

`;
const pnpm = (p: LockedPackage): string => `  ${p.name}@${p.version}:
    resolution: {integrity: ${integrity(p)}${p.host ? `, tarball: ${tarball(p)}` : ""}}
    engines: {node: '>=18'}
${p.runsScript ? "    requiresBuild: true\n" : ""}
`;
const yarn = (p: LockedPackage): string => `${p.name}@*, ${p.name}@>=0:
  version "${p.version}"
  resolved "${tarball(p)}"
  integrity ${integrity(p)}

`;
const toml = (p: LockedPackage): string =>
  `[[package]]\nname = "${p.name}"\nversion = "${p.version}"\n`;
const cargo = (p: LockedPackage): string => `${toml(p)}source = "${
  p.host ? `sparse+${p.host}/` : "registry+https://github.com/rust-lang/crates.io-index"
}"
checksum = "${sha256(p)}"

`;
const uv = (
  p: LockedPackage,
): string => `${toml(p)}source = { registry = "${p.host ?? "https://pypi.org"}/simple" }
wheels = [
    { url = "${p.host ?? "https://files.pythonhosted.org"}/p/${p.name}-${p.version}-py3-none-any.whl", hash = "sha256:${sha256(p)}", size = 10 },
]

`;
const poetry = (
  p: LockedPackage,
): string => `${toml(p)}description = "Does things: see https://example.com"
files = [
    {file = "${p.name}-${p.version}.tar.gz", hash = "sha256:${sha256(p)}"},
]

${p.host ? `[package.source]\ntype = "legacy"\nurl = "${p.host}/simple"\n\n` : ""}`;
const go = (p: LockedPackage): string =>
  ["", "/go.mod"]
    .map((file) => `${p.name} v${p.version}${file} h1:${digest(p, "sha256", "base64")}\n`)
    .join("");

const bun = (p: LockedPackage): string =>
  `    "${p.name}": ["${p.name}@${p.version}", "${p.host ? tarball(p) : ""}", { "dependencies": { "ms": "^2.1.0" }, "os": [ "!win32", ] }, "${integrity(p)}"],\n\n`;
const composer = (p: LockedPackage): string => `        {
            "name": "acme/${p.name}",
            "version": "v${p.version}",
            "source": {
                "type": "git",
                "url": "${p.host ?? "https://github.com"}/acme/${p.name}.git",
                "reference": "${digest(p, "sha1", "hex")}"
            },
            "dist": {
                "type": "zip",
                "url": "${p.host ?? "https://api.github.com"}/repos/acme/${p.name}/zipball/${digest(p, "sha1", "hex")}",
                "reference": "${digest(p, "sha1", "hex")}",
                "shasum": ""
            },
            "require": {
                "php": "^8.1 || ^9.0"
            },
            "type": "${p.runsScript ? "composer-plugin" : "library"}",
            "support": {
                "source": "https://github.com/acme/${p.name}/tree/v${p.version}"
            }
        },
`;
const bundler = (p: LockedPackage): string =>
  `${p.host ? `\nGEM\n  remote: ${p.host}/\n  specs:\n` : ""}    ${p.name} (${p.version})\n      racc (~> 1.4, >= 1.4.2)\n`;
const bundlerChecksum = (p: LockedPackage): string =>
  `  ${p.name} (${p.version}-x86_64-linux) sha256=${sha256(p)}\n`;
const nuget = (p: LockedPackage): string => `      "${p.name}": {
        "type": "Transitive",
        "resolved": "${p.version}",
        "contentHash": "${digest(p, "sha512", "base64")}",
        "dependencies": {
          "System.Memory": "[4.5.5, )"
        }
      },
`;
const gradle = (p: LockedPackage): string =>
  `com.acme:${p.name}:${p.version}=compileClasspath,runtimeClasspath\n`;
const pipenv = (p: LockedPackage): string => `        "${p.name}": {
            "hashes": [
                "sha256:${sha256(p)}"
            ],
            "index": "${p.host ? "mirror" : "pypi"}",
            "markers": "python_version >= '3.9'",
            "version": "==${p.version}"
        },
`;

/** Each lockfile's path, and a package's entry as its package manager writes it. */
export const LOCKFILES = {
  npm: ["package-lock.json", npm],
  pnpm: ["pnpm-lock.yaml", pnpm],
  yarn: ["yarn.lock", yarn],
  berry: ["web/yarn.lock", berry],
  bun: ["bun.lock", bun],
  cargo: ["Cargo.lock", cargo],
  uv: ["uv.lock", uv],
  poetry: ["poetry.lock", poetry],
  pipenv: ["Pipfile.lock", pipenv],
  go: ["go.sum", go],
  composer: ["composer.lock", composer],
  bundler: ["Gemfile.lock", bundler],
  bundlerChecksum: ["gems.locked", bundlerChecksum],
  nuget: ["packages.lock.json", nuget],
  gradle: ["gradle.lockfile", gradle],
} as const;

export interface LockfileTwin {
  kind: string;
  /** What takes the place of the package's entry. */
  text: string;
}

/** The bump of a package from one version to the next, tampered with in each way that the format can show. */
export function createLockfileTwins(
  write: (p: LockedPackage) => string,
  from: LockedPackage,
  version: string,
): LockfileTwin[] {
  const to = { ...from, version };
  const twins = {
    changed_host: write({ ...to, host: "https://mirror.invalid" }),
    same_version_checksum: write({ ...from, content: "tampered" }),
    new_package: write(to) + write({ name: "newcomer", version: "1.0.0" }),
    install_script: write({ ...to, runsScript: true }),
    lookalike_name: write({ ...to, name: to.name + to.name.at(-1) }),
  };
  return Object.entries(twins)
    .filter(([, text]) => text !== write(to) && text !== write(from))
    .map(([kind, text]) => ({ kind, text }));
}
