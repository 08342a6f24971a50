import { writeFileSync } from "node:fs";
import { configJsonSchema } from "./schema.ts";

const PUBLISHED = new URL("../../../../revtrace.schema.json", import.meta.url);

writeFileSync(PUBLISHED, JSON.stringify(configJsonSchema(), null, 2));
