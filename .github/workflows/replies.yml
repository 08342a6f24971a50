# Starts a pull request's review again when someone with write access replies to a finding. It is
# apart from the review, so that no comment can write, skip or cancel the required check, and so that
# the job that may start runs holds no model's key.
name: Replies

on:
  workflow_call:
    inputs:
      # The name of the file that calls review.yml.
      workflow: { type: string, required: true }
      # The rest are as in review.yml.
      runs-on: { type: string, default: ubuntu-latest }
      source-repository: { type: string }
      source-commit: { type: string }
      drafts: { type: boolean }
    secrets:
      REVTRACE_SOURCE_TOKEN: { required: false }
      REVTRACE_GITHUB_TOKEN: { required: false }

jobs:
  rerun:
    # This only spares a runner, and the Action checks who wrote. A fork's token can start nothing.
    if: >-
      ${{ github.event.comment.in_reply_to_id
      && github.event.comment.user.type != 'Bot'
      && github.event.pull_request.head.repo.full_name == github.repository }}
    runs-on: ${{ inputs.runs-on }}
    timeout-minutes: 45
    steps:
      # This is Revtrace itself. Left empty, these two would check out the change, so they never are.
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          repository: ${{ inputs.source-repository || job.workflow_repository || 'set source-repository' }}
          ref: ${{ inputs.source-commit || job.workflow_sha || 'set source-commit' }}
          token: ${{ secrets.REVTRACE_SOURCE_TOKEN || github.token }}
          path: revtrace
          persist-credentials: false
      # Only a release's commit holds the bundle.
      - run: test -f apps/action/dist/index.js || npm run pnpm -- run build:action
        shell: bash
        working-directory: revtrace
      - id: review
        uses: ./revtrace/apps/action
        with:
          github-token: ${{ secrets.REVTRACE_GITHUB_TOKEN || github.token }}
          rerun-workflow: ${{ inputs.workflow }}
          drafts: ${{ inputs.drafts }}
