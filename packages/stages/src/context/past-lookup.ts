import { ToolUse } from "@revtrace/core";
import type { z } from "zod";

/** A lens's call to a tool and its output, as the later calls about its unit are shown them. */
export const PastLookup = ToolUse.pick({ name: true, args: true, output: true });
export type PastLookup = z.infer<typeof PastLookup>;
