import {
  InputError,
  type ModelDriver,
  type Report,
  type SettingNames,
  wordError,
} from "@revtrace/core";
import { formatList } from "@revtrace/core/internal";
import type { ModelGateway } from "./gateway.ts";
import { NoAnswerError } from "./model-health.ts";

export function checkFallback({ standIn }: ModelDriver): void {
  if (standIn)
    throw new InputError("`fallbackModels` can't hold a stand-in, since it reads nothing.");
}

/** The models that take a question which its own model gave no answer to. */
export class Fallbacks {
  readonly #gateways: readonly ModelGateway[];
  readonly #names: SettingNames | undefined;
  /** For each one that answered, why it was first needed. */
  readonly #reasons = new Map<ModelGateway, string>();

  constructor(gateways: readonly ModelGateway[], names: SettingNames | undefined) {
    this.#gateways = gateways;
    this.#names = names;
  }

  listWarnings(readers: Report["readers"] = []): string[] {
    return [...this.#reasons].map(([{ driver }, reason]) => {
      const { files = [] } = readers.find((one) => one.fallback && one.id === driver.id) ?? {};
      const what = files.length > 0 ? `read ${formatList(files)}` : "was asked";
      return `The fallback ${driver.id} ${what}, and its work is not cached. ${reason}`;
    });
  }

  /** Each starts the question afresh, since one model's tool turns mean nothing to another. */
  async ask<T>(own: ModelGateway, ask: (gateway: ModelGateway) => Promise<T>): Promise<T> {
    const failures: [ModelGateway, NoAnswerError][] = [];
    for (const gateway of [own, ...this.#gateways]) {
      try {
        const answer = await ask(gateway);
        if (gateway !== own && !this.#reasons.has(gateway)) {
          this.#reasons.set(
            gateway,
            `${own.driver.id} gave no answer: ${this.#join(failures).message}`,
          );
        }
        return answer;
      } catch (error) {
        if (!(error instanceof NoAnswerError)) throw error;
        failures.push([gateway, error]);
        // A smaller unit is the cure for size, and what a firewall stops must not go another way.
        if (error.blames === "size" || error.blames === "blocked") break;
      }
    }
    throw this.#join(failures);
  }

  #join(failures: readonly [ModelGateway, NoAnswerError][]): NoAnswerError {
    const reasons = failures.map(([{ driver }, error], at) => {
      const reason = wordError(error, this.#names);
      return at === 0 ? reason : `The fallback ${driver.id} failed too: ${reason}`;
    });
    const errors = failures.map(([, error]) => error);
    return new NoAnswerError(reasons.join(" "), {
      fatal: errors.every(({ fatal }) => fatal),
      blames: errors.find(({ blames }) => blames)?.blames,
    });
  }
}
