name: Review pushes

on:
  push:
    branches: [main]

permissions:
  contents: read
  pull-requests: read

jobs:
  review:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - run: npm run pnpm -- run build:action
      # Only runs of main can write the cache that this one sees.
      - uses: actions/cache/restore@55cc8345863c7cc4c66a329aec7e433d2d1c52a9 # v6.1.0
        with:
          path: ${{ runner.temp }}/revtrace-state
          key: revtrace-state-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: revtrace-state-
      - id: review
        uses: ./apps/action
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
        with:
          name: revtrace-report-${{ github.run_attempt }}
          path: |
            ${{ steps.review.outputs.report-folder }}
            ${{ steps.review.outputs.run-folder }}
          retention-days: 14
