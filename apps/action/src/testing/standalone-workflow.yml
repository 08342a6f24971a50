# What `revtrace init` wrote before the shared workflow. Repositories still have it.
name: Revtrace

on:
  pull_request:
    # A new base branch is an edit, and makes another change of the same commit.
    types: [opened, synchronize, reopened, ready_for_review, edited]
  # Only the default branch's cache reaches every pull request, so bots share reviews through it.
  push:
    branches: ["main"]

permissions: {}

# A push to a pull request cancels its older run. Each push to the branch is reviewed.
concurrency:
  group: revtrace-${{ github.event.pull_request.number || github.run_id }}
  cancel-in-progress: true

jobs:
  # A pull request's code can write a cache entry that unpacks over any file on the runner.
  # So this job holds no secret, and hands on one file, whose signature the review checks.
  restore:
    runs-on: ubuntu-latest
    timeout-minutes: 5
    steps:
      - uses: actions/cache/restore@55cc8345863c7cc4c66a329aec7e433d2d1c52a9 # v6.1.0
        with:
          path: ${{ runner.temp }}/revtrace-state
          key: revtrace-state-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: revtrace-state-
      - uses: actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1
        continue-on-error: true
        with:
          name: revtrace-state
          path: ${{ runner.temp }}/revtrace-state/state
          if-no-files-found: ignore
          overwrite: true
          retention-days: 1

  review:
    needs: restore
    # A skipped job counts as passed, so a failed or cancelled restore must not skip this one.
    if: ${{ !cancelled() || needs.restore.result == 'cancelled' }}
    runs-on: ubuntu-latest
    timeout-minutes: 30
    permissions:
      contents: read
      pull-requests: write
    steps:
      # This is Revtrace itself.
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          repository: tools/revtrace
          ref: "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"
          path: revtrace
          persist-credentials: false
      - run: npm run pnpm -- run build:action
        working-directory: revtrace
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        continue-on-error: true
        with:
          pattern: revtrace-state
          merge-multiple: true
          path: ${{ runner.temp }}/revtrace-state
      # The change is read through the API and never checked out.
      - id: review
        uses: ./revtrace/apps/action
        with:
          state-folder: ${{ runner.temp }}/revtrace-state
          state-secret: ${{ secrets.REVTRACE_STATE_SECRET }}
        env:
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
      - if: ${{ !cancelled() && steps.review.outputs.state-changed == 'true' }}
        uses: actions/cache/save@55cc8345863c7cc4c66a329aec7e433d2d1c52a9 # v6.1.0
        with:
          path: ${{ runner.temp }}/revtrace-state
          key: revtrace-state-${{ github.run_id }}-${{ github.run_attempt }}
      - if: ${{ !cancelled() && steps.review.outputs.report-folder != '' }}
        uses: actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1
        continue-on-error: true
        with:
          name: revtrace-report-${{ github.run_attempt }}
          path: |
            ${{ steps.review.outputs.report-folder }}
            ${{ steps.review.outputs.run-folder }}
          retention-days: 14
