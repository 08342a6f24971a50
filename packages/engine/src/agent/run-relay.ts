import { hash } from "node:crypto";
import type { Run } from "@revtrace/artifact-store";
import { InputError } from "@revtrace/core";
import {
  errorMessage,
  phrase,
  type Relay,
  type RelayedQuestion,
  setting,
  Unanswered,
} from "@revtrace/core/internal";
import { z } from "zod";
import type { Presentation } from "../review/options.ts";
import type { Setup } from "../setup.ts";
import { AnswersNeeded, OpenRequest } from "./answers-needed.ts";
import { renderRequest } from "./request-file.ts";
import { RequestFolder, type StoredReply } from "./request-folder.ts";

/** A reply that is being handed in. Only the question itself, asked again, can check it. */
export interface Offer {
  id: string;
  text: string;
}

export interface Answerer {
  /** The name that the agent answers under. A reply counts for no other. */
  model: string;
  /** Tells the agent what it may read beside a request. */
  reading: string;
}

interface RelayOptions {
  /** Takes over the replies of the runs that were left waiting. */
  reuse: boolean;
  offer?: Offer | undefined;
  presentation?: Presentation | undefined;
}

export function hashReply(text: string): string {
  return hash("sha256", text.trim());
}

/** The requests and replies of one pass over a run that this process holds. */
export class RunRelay {
  readonly #folder: RequestFolder;
  readonly #setup: Setup;
  readonly #runId: string;
  readonly #options: RelayOptions;
  readonly #unanswered: OpenRequest[] = [];
  #neighbours: Promise<RequestFolder[]> | undefined;
  /** A stage may survive an error, so it is kept for the end of the pass. */
  #refusal: InputError | undefined;

  constructor(setup: Setup, { runId, path }: Run, options: RelayOptions) {
    if (path === null) throw unwritableError("the state folder can't be written");
    this.#folder = new RequestFolder(path);
    this.#setup = setup;
    this.#runId = runId;
    this.#options = options;
  }

  relayTo(answerer: Answerer): Relay {
    return { ask: (question) => this.#ask(question, answerer) };
  }

  /**
   * Runs one part of a task, unless an earlier pass has its result or nothing that it waits for has
   * come. So a reply costs one part, however many there are. Parts must not overlap in time.
   */
  async once<T>(key: string, schema: z.ZodType<T>, work: () => Promise<T>): Promise<T> {
    const name = `part-${hash("sha256", key).slice(0, 16)}.json`;
    const Part = z.union([
      z.object({ waitsFor: z.array(OpenRequest) }),
      z.object({ made: schema }),
    ]);
    const part = await this.#folder.read(name, Part);
    if (part && "made" in part) return part.made as T;
    if (part && !(await this.#hasReplyTo(part.waitsFor))) {
      this.#unanswered.push(...part.waitsFor);
      throw new Unanswered();
    }
    const before = this.#unanswered.length;
    try {
      const made = await work();
      await this.#folder.writeJson(name, { made });
      return made;
    } catch (error) {
      if (error instanceof Unanswered && !this.#refusal)
        await this.#folder.writeJson(name, { waitsFor: this.#unanswered.slice(before) });
      throw error;
    }
  }

  async #hasReplyTo(requests: readonly OpenRequest[]): Promise<boolean> {
    if (requests.some(({ id }) => id === this.#options.offer?.id)) return true;
    return (await Promise.all(requests.map(({ id }) => this.#folder.readReply(id)))).some(Boolean);
  }

  async #ask(question: RelayedQuestion, { model, reading }: Answerer): Promise<string> {
    const { stage, instructions, message } = question;
    const digest = hash("sha256", JSON.stringify([model, instructions, message]));
    const id = `${stage.replace(/\W/g, "_")}-${digest.slice(0, 12)}`;
    try {
      const reply = (await this.#folder.readReply(id)) ?? (await this.#takeReply(id, question));
      if (reply) return reply.json;
      const place = { id, runId: this.#runId, reading };
      if (!this.#folder.knows(id))
        await this.#folder.writeRequest(id, renderRequest(this.#setup, place, question));
    } catch (error) {
      this.#refusal ??= unwritableError(errorMessage(error));
    }
    this.#unanswered.push({ id, stage, file: this.#folder.locateRequest(id) });
    throw new Unanswered();
  }

  /** Runs the pass. Rejects with `AnswersNeeded` if it left a request open, whatever it made. */
  async pass<T>(work: () => Promise<T>): Promise<T> {
    const made = await work().then(
      (value) => ({ value }),
      (error: unknown) => (error instanceof Unanswered ? undefined : Promise.reject(error)),
    );
    if (this.#refusal) throw this.#refusal;
    const byId = new Map(this.#unanswered.map((request) => [request.id, request]));
    const open = [...byId.values()].sort((a, b) => a.id.localeCompare(b.id, "en"));
    await this.#folder.writeOpen(open);
    const { offer, presentation } = this.#options;
    if (offer && !(await this.#folder.readReply(offer.id)))
      this.#setup.warn(`The run no longer needs request ${offer.id}, so the reply was not used.`);
    if (made && open.length === 0) return made.value;
    throw new AnswersNeeded(this.#runId, open, presentation, await this.#folder.countReplies());
  }

  async #takeReply(id: string, question: RelayedQuestion): Promise<StoredReply | undefined> {
    const { offer } = this.#options;
    const reply = await (offer?.id === id ? this.#checkOffer(offer, question) : this.#recall(id));
    if (reply) await this.#folder.writeReply(id, reply);
    return reply;
  }

  async #checkOffer(
    { id, text }: Offer,
    question: RelayedQuestion,
  ): Promise<StoredReply | undefined> {
    const checked = await question.check(text);
    if ("json" in checked) return { schemaVersion: 1, digest: hashReply(text), ...checked };
    this.#refusal = new InputError(
      `The reply to ${id} can't be used: ${checked.problem}. The request is still open, and the end of ${this.#folder.locateRequest(id)} gives the reply's form.`,
    );
    return undefined;
  }

  async #recall(id: string): Promise<StoredReply | undefined> {
    // A request that was handed out stays open, since someone may be working on it.
    if (!this.#options.reuse || this.#setup.isCI || this.#folder.knows(id)) return undefined;
    this.#neighbours ??= this.#folder.listWaitingNeighbours();
    const replies = (await this.#neighbours).map((folder) => folder.readReply(id));
    return (await Promise.all(replies)).find(Boolean);
  }
}

function unwritableError(cause: string): InputError {
  return new InputError(`The requests for the calling agent can't be saved (${cause}).`, {
    remedy: phrase`Choose a folder that you can write to with ${setting.stateDir}.`,
  });
}
