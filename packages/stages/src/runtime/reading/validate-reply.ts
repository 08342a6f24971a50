import { formatList } from "@revtrace/core/internal";
import { z } from "zod";
import { type Claim, toWireSchema } from "../../findings/replies.ts";
import { UNREADABLE } from "./loose-json.ts";
import { type Fields, isFields, translateFields } from "./translate-reply.ts";

/** A reply without the items of its list that can't be read. */
export interface Rest<T> {
  value: T;
  /** How many items the list had. */
  listed: number;
}

/** A problem completes the sentence "The reply could not be used: …". */
export type Reading<T> = { value: T } | { problem: string; rest?: Rest<T> };

export function listFindings(value: object): Claim[] | undefined {
  return (value as { findings?: Claim[] }).findings;
}

/** Holds the data to the schema. An item of its list that doesn't fit costs no other item. */
export function validateReply<T extends z.ZodObject>(
  data: unknown,
  schema: T,
): Reading<z.infer<T>> {
  if (data === UNREADABLE) return { problem: "it was not valid JSON" };
  const wire = toWireSchema(schema);
  const listKey = Object.keys(wire.properties as Fields).find(
    (key) => schema.shape[key] instanceof z.ZodArray,
  );
  const fields = translateFields(unwrap(data, schema, listKey), wire);
  const parsed = schema.safeParse(fields);
  if (parsed.success) return { value: parsed.data };

  const { issues } = parsed.error;
  const faults = issues.map(({ path, message }) => `${path.join(".")}: ${describe(message)}`);
  const problem = `it did not match the schema (${formatList(faults)})`;
  const items = listKey && fields[listKey];
  if (!listKey || !Array.isArray(items)) return { problem };
  const paths = issues.flatMap(({ path: [key, ...rest] }) => (key === listKey ? [rest] : []));
  const rest = schema.safeParse({ ...fields, [listKey]: keepReadable(items, paths) });
  return rest.success ? { problem, rest: { value: rest.data, listed: items.length } } : { problem };
}

function describe(message: string): string {
  return message.endsWith("symbol") ? "not valid JSON, or given twice" : message;
}

/** Takes the reply out of `[…]` or `{"review": …}`, and gives a bare list its key. */
function unwrap(data: unknown, { shape }: z.ZodObject, listKey: string | undefined): Fields {
  const [only, ...others] = Object.values(data as Fields);
  const holdsReply =
    isFields(only) && (listKey ? [listKey] : Object.keys(shape)).some((key) => key in only);
  if (holdsReply && others.length === 0) return only;
  if (isFields(data)) return data;
  return listKey ? { [listKey]: data } : {};
}

/** Each path leads from the list to a fault. */
function keepReadable(items: unknown[], paths: PropertyKey[][]): unknown[] {
  const faults = Map.groupBy(paths, ([at]) => at);
  const lostNumbers = new Set<unknown>();
  const kept = items.flatMap((item, at): Fields[] => {
    const own = faults.get(at) ?? [];
    if (!isFields(item)) return [];
    if (own.length === 0) return [item];
    // A finding stands without its other places.
    if (own.every(([, key]) => key === "alsoAt")) {
      const places = Array.isArray(item.alsoAt) ? item.alsoAt : [];
      return [
        {
          ...item,
          alsoAt: keepReadable(
            places,
            own.map((path) => path.slice(2)),
          ),
        },
      ];
    }
    if (typeof item.index === "number") lostNumbers.add(item.index);
    return [];
  });
  // A lost answer may have contradicted another of its number, or shown that all count from 0.
  return lostNumbers.has(0) ? [] : kept.filter(({ index }) => !lostNumbers.has(index));
}
