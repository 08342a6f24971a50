import type { Finding, Place } from "@revtrace/core";
import { cutAround, phrase } from "../text.ts";
import { formatLocation } from "./outcome.ts";

export const OTHER_PLACES_HEADING = "Also at";
export const PARTIAL_SUGGESTION_NOTE =
  "The suggestion changes only these lines, and not the other places.";

export function hasPartialSuggestion({ suggestion, otherPlaces = [] }: Finding): boolean {
  return suggestion !== null && otherPlaces.length > 0;
}

/** Untrusted text. A place's own title is shown, in case it is another defect after all. */
function describeDifference(place: Place, finding: Finding): string {
  const marks = [
    place.side === "old" && "deleted code",
    place.verdict !== finding.verdict && place.verdict,
    place.origin !== finding.origin && place.origin.replace("_", "-"),
    place.severity !== finding.severity && place.severity,
    place.title !== finding.title && cutAround(place.title, 200),
  ];
  return phrase(marks.filter(Boolean).join(" · "));
}

/** Where each of a finding's other places is, and how it differs. */
export function listOtherPlaces(finding: Finding): { location: string; difference: string }[] {
  return (finding.otherPlaces ?? []).map((place) => ({
    location: formatLocation(place),
    difference: describeDifference(place, finding),
  }));
}

/** For a format that has only a message. Empty if the finding has one place. */
export function describeOtherPlaces(finding: Finding): string {
  const places = listOtherPlaces(finding).map(({ location, difference }) =>
    difference ? `${location} (${difference})` : location,
  );
  return places.length > 0 ? `${OTHER_PLACES_HEADING} ${places.join(", ")}.` : "";
}
