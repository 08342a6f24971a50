const PAGING = "first: Int, after: String";
const connection = (name: string): string =>
  `type ${name}Connection { nodes: [${name}], pageInfo: PageInfo!, totalCount: Int! }`;

const COMMENT_FIELDS =
  "id: ID!, fullDatabaseId: BigInt, body: String!, author: Actor, reactionGroups: [ReactionGroup!]";

/** The part of GitHub's schema that is served. A query for anything else is refused. */
export const SCHEMA = `
scalar BigInt
enum ReactionContent { CONFUSED EYES HEART HOORAY LAUGH ROCKET THUMBS_DOWN THUMBS_UP }
enum PullRequestReviewThreadResolutionReason { ADDRESSED INVALID WONT_FIX }

interface Node { id: ID! }
interface Actor { login: String! }
type User implements Actor { login: String! }
type Bot implements Actor { login: String! }
union Reactor = Bot | User

type PageInfo { hasNextPage: Boolean!, endCursor: String }
${connection("Reactor")}
${connection("IssueComment")}
${connection("PullRequestReviewComment")}
${connection("PullRequestReviewThread")}

type ReactionGroup { content: ReactionContent!, reactors(${PAGING}): ReactorConnection! }
type IssueComment implements Node { ${COMMENT_FIELDS} }
type PullRequestReviewComment implements Node { ${COMMENT_FIELDS} }

type PullRequestReviewThread implements Node {
  id: ID!
  path: String!
  line: Int
  isOutdated: Boolean!
  isResolved: Boolean!
  comments(${PAGING}): PullRequestReviewCommentConnection!
}

type PullRequest {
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
