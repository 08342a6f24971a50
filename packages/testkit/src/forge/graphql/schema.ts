const PAGING = "first: Int, after: String, last: Int, before: String";
const connection = (name: string, node = name): string =>
  `type ${name}Connection { nodes: [${node}], pageInfo: PageInfo!, totalCount: Int! }`;

const COMMENT_FIELDS = `
  id: ID!
  fullDatabaseId: BigInt
  url: URI!
  body: String!
  author: Actor
  authorAssociation: CommentAuthorAssociation!
  viewerDidAuthor: Boolean!
  createdAt: DateTime!
  updatedAt: DateTime!
  reactionGroups: [ReactionGroup!]
  reactions(${PAGING}, content: ReactionContent): ReactionConnection!
`;

/** The part of GitHub's schema that is served. A query for anything else is refused. */
export const SCHEMA = `
scalar BigInt
scalar DateTime
scalar GitObjectID
scalar URI
enum CommentAuthorAssociation { COLLABORATOR NONE OWNER }
enum DiffSide { LEFT RIGHT }
enum ReactionContent { CONFUSED EYES HEART HOORAY LAUGH ROCKET THUMBS_DOWN THUMBS_UP }
enum PullRequestReviewThreadResolutionReason { ADDRESSED INVALID WONT_FIX }
enum PullRequestReviewThreadSubjectType { FILE LINE }

interface Node { id: ID! }
interface Actor { login: String! }
type User implements Actor & Node { id: ID!, databaseId: Int, login: String! }
type Bot implements Actor & Node { id: ID!, databaseId: Int, login: String! }
union Reactor = Bot | User
type Commit { oid: GitObjectID! }

type PageInfo {
  hasNextPage: Boolean!
  hasPreviousPage: Boolean!
  startCursor: String
  endCursor: String
}
${connection("Reactor")}
${connection("Reaction")}
${connection("IssueComment")}
${connection("PullRequestReviewComment")}
${connection("PullRequestReviewThread")}

type Reaction { content: ReactionContent!, user: User }
type ReactionGroup { content: ReactionContent!, reactors(${PAGING}): ReactorConnection! }
type IssueComment implements Node { ${COMMENT_FIELDS} }
type PullRequestReviewComment implements Node {
  ${COMMENT_FIELDS}
  path: String!
  line: Int
  originalLine: Int
  outdated: Boolean!
  diffHunk: String!
  originalCommit: Commit
}

type PullRequestReviewThread implements Node {
  id: ID!
  path: String!
  line: Int
  startLine: Int
  originalLine: Int
  originalStartLine: Int
  diffSide: DiffSide!
  startDiffSide: DiffSide
  subjectType: PullRequestReviewThreadSubjectType!
  isOutdated: Boolean!
  isResolved: Boolean!
  resolvedBy: User
  resolutionReason: PullRequestReviewThreadResolutionReason
  viewerCanResolve: Boolean!
  viewerCanUnresolve: Boolean!
  comments(${PAGING}): PullRequestReviewCommentConnection!
}

type PullRequest implements Node {
  id: ID!
  number: Int!
  author: Actor
  headRefOid: GitObjectID!
  baseRefOid: GitObjectID!
  comments(${PAGING}): IssueCommentConnection!
  reviewThreads(${PAGING}): PullRequestReviewThreadConnection!
}
type Repository { pullRequest(number: Int!): PullRequest }

type Query {
  viewer: User!
  node(id: ID!): Node
  repository(owner: String!, name: String!): Repository
}

input ResolveReviewThreadInput {
  threadId: ID!
  resolutionReason: PullRequestReviewThreadResolutionReason
}
input UnresolveReviewThreadInput { threadId: ID! }
type ResolveReviewThreadPayload { clientMutationId: String, thread: PullRequestReviewThread }
type UnresolveReviewThreadPayload { clientMutationId: String, thread: PullRequestReviewThread }
type Mutation {
  resolveReviewThread(input: ResolveReviewThreadInput!): ResolveReviewThreadPayload
  unresolveReviewThread(input: UnresolveReviewThreadInput!): UnresolveReviewThreadPayload
}
`;
