import type { Declaration } from "./declarations.ts";

/** Why going from one declaration to the other needs a full review; null for a routine bump. */
export function describeHazard(from: Declaration, to: Declaration): string | null {
  if (someVersion(from, to, (a, b) => compare(b, a) < 0)) return "a downgrade";
  if (someVersion(from, to, (a, b) => getMajorVersion(a, to) !== getMajorVersion(b, to)))
    return "a major bump";
  if (someVersion(from, to, (a, b) => b.length < a.length)) return "a looser pin";
  return describeDigestConflict(from, to);
}

/** A version and its digest must change together. */
export function describeDigestConflict(a: Declaration, b: Declaration): string | null {
  const sameVersions = !someVersion(a, b, (x, y) => x.join() !== y.join());
  if (sameVersions && a.digest !== b.digest) return "a new digest under the same version";
  if (!sameVersions && a.digest !== null && a.digest === b.digest && !a.digestRepeats) {
    return "a new version with the same digest";
  }
  return null;
}

/** Of dotted numbers; negative when `a` is the lower. */
export function compareVersions(a: string, b: string): number {
  return compare(parseVersion(a), parseVersion(b));
}

export function isLower(a: Declaration, b: Declaration): boolean {
  return someVersion(a, b, (x, y) => compare(x, y) < 0);
}

/** The higher of the two in each of a range's versions. */
export function takeHigherVersions(a: Declaration, b: Declaration): Declaration {
  const versions = a.versions.map((version, index) => {
    const other = b.versions[index] ?? version;
    return compareVersions(version, other) < 0 ? other : version;
  });
  return { ...a, versions };
}

/** In a caret range the first number that isn't zero is the major one: 0.3 to 0.4 is a major bump. */
function getMajorVersion(parts: bigint[], { caret }: Declaration): string {
  const leadingZeros = caret ? parts.findIndex((part) => part !== 0n) : 0;
  return parts.slice(0, leadingZeros + 1).join();
}

function someVersion(
  a: Declaration,
  b: Declaration,
  test: (a: bigint[], b: bigint[]) => boolean,
): boolean {
  return a.versions.some((version, index) =>
    test(parseVersion(version), parseVersion(b.versions[index])),
  );
}

function parseVersion(version = "0"): bigint[] {
  return version.split(".").map(BigInt);
}

function compare(a: bigint[], b: bigint[]): number {
  for (let index = 0; index < Math.max(a.length, b.length); index++) {
    const difference = (a[index] ?? 0n) - (b[index] ?? 0n);
    if (difference !== 0n) return difference < 0n ? -1 : 1;
  }
  return 0;
}
