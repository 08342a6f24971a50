import { ForgeError } from "./errors.ts";

const MAX_READS = 3;

interface Reading<Reply, Whole> {
  request(): Promise<Reply>;
  /** Names the commits that the diff lies between. */
  identify(reply: Reply): string;
  complete(reply: Reply): Promise<Whole>;
}

/** A diff can only be asked for by number, so it is read again if a branch moved meanwhile. */
export async function readAtRest<Reply, Whole>(
  label: string,
  { request, identify, complete }: Reading<Reply, Whole>,
): Promise<Whole> {
  let before = await request();
  for (let reads = 0; reads < MAX_READS; reads++) {
    const whole = await complete(before);
    const after = await request();
    if (identify(after) === identify(before)) return whole;
    before = after;
  }
  throw new ForgeError(
    "bad_reply",
    `${label} moved each of the ${MAX_READS} times that it was read. Try again when the pushes stop.`,
  );
}
