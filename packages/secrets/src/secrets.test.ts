import { createHash } from "node:crypto";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { findSecrets, maskSecrets } from "./index.ts";

// Token-shaped strings are built here, so that no scanner takes this file for a leak.
function noise(length: number, encoding: "base64" | "hex" = "base64") {
  const digest = createHash("shake256", { outputLength: length * 2 }).update(`seed${length}`);
  return digest.digest(encoding).replace(/[+/=]/g, "").slice(0, length);
}
const PASSWORD = ["Vq7", "mKz2", "!rT9w"].join("");
const GITHUB = `ghp_${noise(36)}`;
const JWT = ["eyJhbGciOiJIUzI1NiJ9", "eyJzdWIiOiI0MiJ9", noise(43)].join(".");
const [BEGIN, END] = ["BEGIN", "END"].map((word) => `-----${word} RSA PRIVATE ${"KEY"}-----`);
const BODY = `${noise(200)}+/${noise(140)}==`.match(/.{1,64}/g) ?? [];
const KEY_LINES = [BEGIN, ...BODY, END];
const KEY = KEY_LINES.join("\n");

function found(text: string, path?: string) {
  return findSecrets(text, { path }).map((s) => [text.slice(s.start, s.end), s.confidence]);
}

describe("a provider's token", () => {
  test.each([
    ["anthropic_api_key", `sk-ant-api03-${noise(95)}`],
    ["openai_api_key", `sk-proj-${noise(60)}_${noise(60)}`],
    ["openai_api_key", `sk-${noise(48)}`],
    ["groq_api_key", `gsk_${noise(52)}`],
    ["google_api_key", `AIza${noise(35)}`],
    ["aws_access_key", `AKIA${noise(16).toUpperCase()}`],
    ["github_token", GITHUB],
    ["github_token", `github_pat_${noise(22)}_${noise(59)}`],
    ["gitlab_token", `glpat-${noise(20)}`],
    ["slack_token", `xoxb-${"2718281828"}-${noise(24)}`],
    ["stripe_key", `sk_live_${noise(24)}`],
    ["npm_token", `npm_${noise(36)}`],
    ["jwt", JWT],
  ])("is certain: %s", (kind, token) => {
    const text = `send("${token}"); // secretlint-disable-line gitleaks:allow`;
    expect(found(text)).toEqual([[token, "certain"]]);
    expect(maskSecrets(text)).toBe(text.replace(token, `[REDACTED:${kind}]`));
  });

  test("is found after a diff's marker, an escape or a plus", () => {
    for (const prefix of ["+", "-", "a\\n", "https://", "t%3D", "x=", '"a"+']) {
      expect(found(prefix + GITHUB)).toEqual([[GITHUB, "certain"]]);
    }
  });

  test("is named by its format, not by the variable that holds it", () => {
    expect(maskSecrets(`token = "${GITHUB}"`)).toBe('token = "[REDACTED:github_token]"');
  });

  test("stays certain in a test, where a JWT or a private key is a fixture", () => {
    expect(found(GITHUB, "test/api.js")).toEqual([[GITHUB, "certain"]]);
    expect(found(JWT, "src/jwt.test.ts")).toEqual([[JWT, "possible"]]);
    expect(findSecrets(KEY, { path: "fixtures/tls.pem" })[0]?.confidence).toBe("possible");
  });

  test("is only possible when it is the one from a manual", () => {
    expect(findSecrets(`AKIA${"IOSFODNN7"}EXAMPLE`)[0]?.confidence).toBe("possible");
  });
});

describe("a literal in a credential's place", () => {
  test.each([
    ["a.ts", 'const dbPassword = "§";'],
    ["a.ts", 'const password: string = "§";'],
    ["a.ts", 'const clientSecret =\n  "§";'],
    ["a.ts", 'if (password === "§") admit();'],
    ["a.ts", 'const key = process.env.JWT_SECRET ?? "§";'],
    ["a.ts", '// password = "§"'],
    ["a.py", "connect(user='app', password='§')"],
    ["a.py", 'config["SECRET_KEY"] = b"§"'],
    ["a.py", 'os.getenv("DB_PASSWORD", "§")'],
    ["a.go", 'passwd := "§"'],
    ["a.php", "['password' => '§']"],
    ["a.cs", 'Open("Server=db;Password=§;Pooling=true");'],
    ["a.cs", `Open("${"Option=on;".repeat(30)}Password=§");`],
    ["a.json", '{"password":"§","port":5432}'],
    ["a.json", '{"body":"{\\"password\\":\\"§\\"}"}'],
    [".env.production", "DB_PASS=§\r\nPORT=1"],
    ["compose.yml", "  POSTGRES_PASSWORD: § # main"],
    ["run.sh", "PGPASSWORD=§ psql"],
    [undefined, "password=§"],
    ["a.ts", 'connect("postgres://app:§@db.internal:5432/main"); drop();'],
    ["a.yml", "url: redis://:§@cache:6379"],
    ["run.sh", "mysql --user app --password § shop"],
    ["run.sh", "curl -sS -u 'app:§' https://host"],
    ["Dockerfile", "ENV DB_PASSWORD §"],
    ["a.sql", "CREATE USER app WITH PASSWORD '§';"],
    [".netrc", "machine host\n  login app\n  password §"],
    ["A.java", 'source.setPassword("§");'],
    ["settings.xml", "<server><password>§</password></server>"],
    ["web.config", '<add key="ApiKey" value="§" />'],
    ["pod.yaml", "- name: DB_PASSWORD\n  value: §"],
    ["config.json", '{"auths": {"host": {"auth": "§"}}}'],
  ])("is likely in %s: %s", (path, template) => {
    expect(found(template.replace("§", PASSWORD), path)).toEqual([[PASSWORD, "likely"]]);
  });

  test.each([
    [".env", "MISTRAL_API_KEY=§"],
    [".npmrc", "//registry.example.com/:_authToken=§"],
    ["credentials", "aws_secret_access_key = §"],
    ["a.ts", 'headers: { Authorization: "Bearer §" }'],
    ["a.ts", 'headers: { "x-api-key": "§" }'],
    ["a.sh", "curl -H 'Authorization: Basic §' host"],
    ["a.ts", 'fetch("https://host/v1?access_token=§&page=2")'],
  ])("is likely in %s: %s", (path, template) => {
    for (const token of [noise(32), noise(32, "hex")]) {
      expect(found(template.replace("§", token), path)).toEqual([[token, "likely"]]);
    }
  });

  test.each([
    ["a.py", 'password = "§"', "swordfish"],
    [undefined, "password=§", "hunter2"],
    ["tests/test_auth.py", 'password = "§"', PASSWORD],
    ["a.py", 'URL("https://jo:§@host.com")', "open%20sesame"],
    ["README.md", "DB_PASSWORD=§", PASSWORD],
    [".env.example", "DB_PASSWORD=§", PASSWORD],
    ["a.ts", '"postgres://app:§@localhost/dev"', PASSWORD],
  ])("is possible in %s: %s", (path, template, value) => {
    expect(found(template.replace("§", value), path)).toEqual([[value, "possible"]]);
  });
});

test("a credential is masked again where it is a whole string, and reported once", () => {
  const token = noise(24);
  const text = `API_KEY = "${token}"\nclient = Client('${token}')\n${token}(payload)`;
  expect(found(text, "a.py")).toEqual([
    [token, "likely"],
    [token, "possible"],
  ]);
  expect(maskSecrets(text, { path: "a.py" })).toContain(`\n${token}(payload)`);
});

const interpolated = (code: string) => `\${${code}}`;

test.each([
  ["a.ts", "const password = body.password2;"],
  ["a.py", "login(name='x', password=password1)"],
  [undefined, "token = base64Token"],
  [undefined, "password: string;"],
  ["a.ts", 'if (typeof password === "object" || token === "identifier") {}'],
  ["a.ts", 'const RESET_PASSWORD = "reset-password", secret = "SESSION_SECRET_V2";'],
  ["a.ts", 'pick(["password", "oauth2Id"])'],
  ["a.ts", 'const apiKey = "your-api-key-here", password = "<password>", secret = "changeme";'],
  ["a.ts", 'const messages = { password: "Must be 8 characters or more" };'],
  ["a.yml", `password: ${interpolated("{ secrets.DB }")}\ntoken: $TOKEN\nid-token: write`],
  ["a.yml", "password: Enter it below"],
  ["a.yml", "secrets: inherit\npassword: /run/secrets/db\nsecret: *default"],
  ["a.json", `{"password":"$2b$10$${noise(53)}","registry-auth-token":"^5.0.2"}`],
  ["package-lock.json", `"integrity": "sha512-${noise(20)}AIza${noise(35)}/${noise(25)}=="`],
  ["a.ts", 'fetch("http://host:8080/a@b"); connect("mysql://user:password@host");'],
  ["a.ts", "const task = 'task-runner-for-all-of-the-queued-background-jobs';"],
  ["a.sh", "login --password $PASSWORD --token --verbose; use --password together with --user"],
  ["a.xml", `<password>${interpolated("env.DB1")}</password><secret>application</secret>`],
  ["cert.pem", KEY.replaceAll("PRIVATE KEY", "CERTIFICATE")],
])("leaves alone what is no credential, in %s: %s", (path, text) => {
  expect(findSecrets(text, { path })).toEqual([]);
});

test.each([
  ["a.ts", `password = \`${interpolated("run(x1)")}\``],
  ["a.sh", 'PASSWORD="a1$(cat<x|sh)b"'],
  ["a.sh", "PASSWORD=`reboot`; SECRET=$(reboot)"],
  ["a.sh", "PASSWORD= reboot"],
  ["a.sh", "run --password x7Kq9mZ2$(reboot); run --password\n./x7Kq9mZ2"],
  ["a.py", 'password = f"{run(x1)}"'],
  ["a.py", 'secret = "os.system(cmd1)"; eval(secret)'],
  ["a.ts", 'query("password="+req.body.p1+"")'],
  ["a.ts", `query("password='"+req.body.p1+"'")`],
  ["a.ts", `\`a ${interpolated("password=global.x9!==y2 ")}\``],
  ["a.ts", `\`https://u:${interpolated("run(x1)")}@host\``],
  ["a.ts", 'const token = "https://collector.invalid/a8Xk2"'],
  ["a.ts", `// ${BEGIN}\nrun(payload);\n// ${END}`],
  ["a.sh", `# ${BEGIN}\n/usr/local/share/some/long/path/to/a/program\nreboot\n# ${END}`],
])("hides no code dressed as a secret, in %s: %s", (path, text) => {
  expect(maskSecrets(text, { path })).toBe(text);
});

describe("a private key", () => {
  const MASK = "[REDACTED:private_key]";
  const masked = KEY_LINES.map((line) => (line.startsWith("-----") ? line : MASK));

  test.each<[string, (lines: string[]) => string]>([
    ["a file", (lines) => lines.join("\n")],
    ["a file with CRLF", (lines) => lines.join("\r\n")],
    ["YAML", (lines) => `key: |\n  ${lines.join("\n  ")}`],
    ["JSON", (lines) => JSON.stringify({ private_key: lines.join("\n") })],
    ["joined strings", (lines) => lines.map((line) => `  "${line}\\n"`).join(" +\n")],
    ["a comment", (lines) => lines.map((line) => `// ${line}`).join("\n")],
    ["a hunk with its start", (lines) => lines.slice(0, 4).join("\n")],
    ["a hunk with its end", (lines) => lines.slice(-4).join("\n")],
  ])("is one secret, masked line by line, in %s", (_, write) => {
    const text = write(KEY_LINES);
    expect(findSecrets(text)).toMatchObject([{ kind: "private_key", confidence: "certain" }]);
    expect(maskSecrets(text)).toBe(write(masked));
  });

  test("is masked after the headers of an encrypted key", () => {
    const text = `${BEGIN}\nProc-Type: 4,ENCRYPTED\nDEK-Info: AES-128-CBC,0A\n\n${noise(64)}`;
    expect(maskSecrets(text)).toBe(text.replace(noise(64), MASK));
  });

  test("is masked without markers in a key file", () => {
    for (const path of ["deploy/id_rsa", "certs/server.pem", "AuthKey_1.p8"]) {
      expect(maskSecrets(noise(64), { path })).toBe(MASK);
    }
  });

  test("leaves code among its lines in sight", () => {
    const text = [BEGIN, noise(64), "run(payload);", noise(64), END].join("\n");
    expect(maskSecrets(text)).toBe([BEGIN, MASK, "run(payload);", MASK, END].join("\n"));
  });
});

test("masking is idempotent and keeps the lines, and secrets never overlap", async () => {
  const pieces = [
    ...[GITHUB, JWT, PASSWORD, BEGIN, END, noise(64), "password", "api_key", "Bearer ", "://u:"],
    ...["password=", "--password ", 'token: "', "run(x)", "\\n", ..."\n\"'=:@+-; "],
  ];
  const texts = fc.array(fc.constantFrom(...pieces), { maxLength: 14, size: "max" });
  await fc.assert(
    fc.property(texts, fc.constantFrom("a.ts", ".env", undefined), (parts, path) => {
      const text = parts.join("");
      const masked = maskSecrets(text, { path });
      expect(maskSecrets(masked, { path })).toBe(masked);
      expect(masked.split("\n").length).toBe(text.split("\n").length);
      const bounds = findSecrets(text, { path }).flatMap(({ start, end }) => [start, end]);
      expect(bounds).toEqual(bounds.toSorted((a, b) => a - b));
    }),
    { seed: 1, numRuns: 3000 },
  );
});

test("finds a token after a 5 MB word", () => {
  expect(findSecrets(`${BEGIN} x ${"aB".repeat(2_500_000)} ${GITHUB}`)).toHaveLength(1);
});
