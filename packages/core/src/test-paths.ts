const TEST_FOLDER = /(?:^|[/._-])(?:tests?|specs?|e2e|testdata|fixtures?|mocks?)_*\//i;
const TEST_NAME =
  /(?:^|[/._-])(?:tests?|spec|fixture|mock|conftest)[._-][^/]*$|[a-z\d](?:Tests?|Spec)(?:\/|\.\w+$)/;

/** A guess from the path, for ranking code and never for leaving it unread. */
export function isTestPath(path: string): boolean {
  return TEST_FOLDER.test(path) || TEST_NAME.test(path);
}
