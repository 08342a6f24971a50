name: Revtrace
description: Reviews a pull request or a push with a language model, and never looks clean by mistake
branding:
  icon: check-circle
  color: green

inputs:
  github-token:
    description: Reads the change and posts the review
    default: ${{ github.token }}
  config-token:
    description: Reads the shared config that revtrace.yaml extends, which the job's own token can't if that repository is private (default github-token)
  post:
    description: Whether to comment on the pull request (default true)
  max-comments:
    description: The most new inline comments for one push (default 10)
  comment-severity:
    description: The least severe finding that gets an inline comment (default medium)
  drafts:
    description: Whether to review draft pull requests (default false)
  rerun-workflow:
    description: Under pull_request_review_comment, the review's workflow file, which is then run again to answer a reply and update its check
  allow-no-model:
    description: Whether the analyzers alone may pass a change that no model can read (default false)
  fork-label:
    description: Under pull_request_target or workflow_run, the label that lets a model read a fork's change, or * for every fork (default safe to review)
  run-checks:
    description: Whether to run the checked-out change's linters and tests, which runs its code (default false)
  state-folder:
    description: The folder that carries earlier reviews between runs
  state-secret:
    description: Signs that state and the comments' markers; 32 characters or more
  database-url:
    description: The team's PostgreSQL, which keeps earlier reviews in place of state-folder (default REVTRACE_DATABASE_URL)
  provider:
    description: Whose model, as docs/models.md names it, or none for the analyzers alone (default the one with a key)
  model:
    description: The model's id (each provider has a default)
  base-model:
    description: The model behind that id, if it is a deployment's name or a gateway's alias
  base-url:
    description: The model server's address
  context-window:
    description: The model's window in tokens, if it isn't known
  effort:
    description: How thorough the review is; low, medium or high (default medium)
  etrace:
    description: What a similar past review is used for; skeleton, pattern, adapt, or off for no cache at all (default skeleton)
  fail-on:
    description: The least severe finding that fails the job; critical, high, medium, low or never (default high)
  max-cost:
    description: The most that one review may cost, in US dollars (default 2)
  max-tokens:
    description: The most input and output tokens for one review (default 1000000 if the price is unknown)
  max-retries:
    description: How often the verifier may ask for another review; unlimited means 10 (default 1)
  concurrency:
    description: Model calls at once (default 8, or 1 to a local server)
  timeout:
    description: How long a model may be silent, in seconds (default 300)

outputs:
  status:
    description: success, partial, reviewer_failed, verifier_failed, input_error or skipped
  passed:
    description: true for a success with no finding at the failing severity
  findings:
    description: How many findings the change introduces
  critical:
    description: How many of them are critical
  high:
    description: How many of them are high
  medium:
    description: How many of them are medium
  low:
    description: How many of them are low
  cost-usd:
    description: What the review cost; empty if that is unknown
  summary-url:
    description: The summary comment, if it was posted
  report-folder:
    description: The folder that holds the four reports
  report-json:
    description: The path of the JSON report
  report-markdown:
    description: The path of the Markdown report
  report-html:
    description: The path of the run page
  report-sarif:
    description: The path of the SARIF report
  run-folder:
    description: The folder with every stage's artifact
  state-changed:
    description: true if state-folder holds new state to save

runs:
  using: node24
  main: dist/index.js
