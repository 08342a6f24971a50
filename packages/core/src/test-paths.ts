const TEST_FOLDER = /(?:^|[/.])(?:[Tt]ests?|spec|__tests__|e2e|testdata|fixtures|mocks?)\//;
const TEST_NAME =
  /[a-z]Tests?(?:\/|\.\w+$)|[._](?:test|spec)\.\w+$|(?:^|\/)(?:(?:test|mock)_\w+|conftest)\.\w+$/;

/** A guess from the path, for ranking code and never for leaving it unread. */
export function isTestPath(path: string): boolean {
  return TEST_FOLDER.test(path) || TEST_NAME.test(path);
}
