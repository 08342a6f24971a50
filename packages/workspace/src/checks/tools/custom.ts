import type { CustomCheck } from "@revtrace/core";
import type { Check } from "../check.ts";
import { RDJSON } from "../formats/rdjson.ts";
import { readJson } from "../formats/read-json.ts";
import { SARIF } from "../formats/sarif.ts";

const FORMATS = { sarif: SARIF, rdjson: RDJSON };

export function customCheck({ name, command, format }: CustomCheck): Check {
  return {
    name,
    folder: ".",
    install: "Install it, or correct the command under `checks` in revtrace.yaml.",
    run: async ({ exec }) => readJson(await exec(command, [], { shell: true }), FORMATS[format]),
  };
}
