import type { ReviewState, Unit } from "@revtrace/core";
import { briefingOf } from "../prompts/messages.ts";
import { filesOfUnit, type UnitState } from "../unit-state.ts";
import { isManifestOf } from "./manifests.ts";
import type { Room } from "./room.ts";

export type UnitInput = Pick<UnitState, "unit" | "files" | "briefing">;

/** Prepares each unit only when its turn comes, so a large change is not held twice. */
export function unitInputs(state: ReviewState, room: Room): (unit: Unit) => UnitInput {
  const { title, description } = state;
  const filesByPath = new Map(state.files.map((file) => [file.path, file]));
  const findingsByPath = Map.groupBy(state.analyzerFindings, (finding) => finding.path);
  return (unit) => {
    const files = filesOfUnit(unit, filesByPath);
    const paths = files.whole.map((file) => file.path);
    const notes = state.notes.filter((note) =>
      paths.some((path) => path === note.path || isManifestOf(path, note.path)),
    );
    const analyzerFindings = paths.flatMap((path) => findingsByPath.get(path) ?? []);
    const material = { title, description, files: files.shown, notes, analyzerFindings };
    return { unit, files, briefing: briefingOf(material, room.asideTokens) };
  };
}
