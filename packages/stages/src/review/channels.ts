import { ReducedValue } from "@langchain/langgraph";
import type { z } from "zod";

/** A list in the state that each stage's update is added to. */
export function appended<T>(list: z.ZodType<T[]>): ReducedValue<T[], T[]> {
  return new ReducedValue(list as z.ZodType<T[], T[]>, {
    reducer: (all, more) => all.concat(more),
  });
}
