import { errorMessage } from "@revtrace/core/internal";
import { PRReviewETraceStore } from "@revtrace/etrace-cache";
import {
  hasState,
  MAX_STATE_BYTES,
  readState,
  type StatePlace,
  writeState,
} from "./signed-state.ts";

export interface CarriedStore {
  store: PRReviewETraceStore;
  /** Writes the state if the review added to it, and says whether it did. */
  save(): Promise<boolean>;
}

/** Broken or forged state costs a message and a full review, never the job. */
export async function openCarriedStore(
  { folder, secret, repository }: Partial<StatePlace> & Pick<StatePlace, "repository">,
  tell: (level: "notice" | "warning", text: string) => void,
  secretName = "state-secret",
): Promise<CarriedStore> {
  // Half, since the store counts its entries and not the export around them.
  const store = new PRReviewETraceStore({ maxBytes: MAX_STATE_BYTES / 2 });
  if (!folder || !secret) {
    if (folder) {
      const ignored = (await hasState(folder))
        ? "The restored state was ignored"
        : "Nothing is reused";
      tell("notice", `${ignored}, and none is saved, because this job has no ${secretName}.`);
    }
    return { store, save: async () => false };
  }

  const place = { folder, secret, repository };
  const exported = async (): Promise<string> => JSON.stringify(await store.export());
  try {
    if (await hasState(folder)) await store.import(JSON.parse(await readState(place)));
  } catch (error) {
    tell("notice", `The restored state was ignored: ${errorMessage(error)}`);
  }
  const before = await exported();
  return {
    store,
    async save() {
      const after = await exported();
      if (after === before) return false;
      try {
        await writeState(place, after);
        return true;
      } catch (error) {
        tell(
          "warning",
          `The state was not saved, so the next run pays again: ${errorMessage(error)}`,
        );
        return false;
      }
    },
  };
}
