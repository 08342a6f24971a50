import { crc32 } from "node:zlib";
import type { JsonObject, Stream } from "../protocols/protocol.ts";

const STRING_TYPE = 7;
/** The two lengths, and the checksums after them and at the end. */
const FRAMING_BYTES = 16;

function toBytes(number: number, size: number): Buffer {
  const bytes = Buffer.alloc(size);
  bytes.writeUIntBE(number, 0, size);
  return bytes;
}

function withChecksum(...parts: Buffer[]): Buffer {
  const bytes = Buffer.concat(parts);
  return Buffer.concat([bytes, toBytes(crc32(bytes), 4)]);
}

function frame(kind: "event" | "exception", type: string, payload: unknown): string {
  const named = {
    ":message-type": kind,
    [`:${kind}-type`]: type,
    ":content-type": "application/json",
  };
  const headers = Buffer.concat(
    Object.entries(named).flatMap(([name, value]) => [
      ...[toBytes(name.length, 1), Buffer.from(name), toBytes(STRING_TYPE, 1)],
      ...[toBytes(value.length, 2), Buffer.from(value)],
    ]),
  );
  const body = Buffer.from(JSON.stringify(payload));
  const size = FRAMING_BYTES + headers.length + body.length;
  const prelude = withChecksum(toBytes(size, 4), toBytes(headers.length, 4));
  return withChecksum(prelude, headers, body).toString("latin1");
}

/** AWS's binary event stream. Each event has one key, which is its type. */
export function awsEventStream(content: JsonObject[], ending: JsonObject[]): Stream {
  const frames = (events: JsonObject[]): string[] =>
    events.flatMap(Object.entries).map(([type, payload]) => frame("event", type, payload));
  return {
    headers: { "content-type": "application/vnd.amazon.eventstream" },
    encoding: "latin1",
    content: frames(content),
    ending: frames(ending),
    frameError(body) {
      const { __type: type, message } = JSON.parse(body);
      return frame("exception", type[0].toLowerCase() + type.slice(1), { message });
    },
  };
}
