# The part of a review that every repository shares. The file that `revtrace init` writes calls it.
name: Review

on:
  workflow_call:
    inputs:
      runs-on: { type: string, default: ubuntu-latest }
      # GitHub Enterprise Server doesn't tell a called workflow where it came from.
      source-repository: { type: string }
      source-commit: { type: string }
      # The rest go to the Action, whose action.yml describes them.
      provider: { type: string }
      model: { type: string }
      base-url: { type: string }
      effort: { type: string }
      fail-on: { type: string }
      max-cost: { type: string }
      max-comments: { type: string }
      comment-severity: { type: string }
      fork-label: { type: string }
      post: { type: boolean, default: true }
      drafts: { type: boolean }
      allow-no-model: { type: boolean }
    secrets:
      REVTRACE_STATE_SECRET: { required: false }
      REVTRACE_DATABASE_URL: { required: false }
      REVTRACE_SOURCE_TOKEN: { required: false }
      REVTRACE_GITHUB_TOKEN: { required: false }
      REVTRACE_CONFIG_TOKEN: { required: false }
      ANTHROPIC_API_KEY: { required: false }
      OPENAI_API_KEY: { required: false }
      GOOGLE_API_KEY: { required: false }
      GROQ_API_KEY: { required: false }
      MISTRAL_API_KEY: { required: false }
      REVTRACE_BASE_URL: { required: false }
      REVTRACE_API_KEY: { required: false }
      REVTRACE_CUSTOM_HEADERS: { required: false }

# A push to a pull request cancels its older run. Every other run is finished.
concurrency:
  group: revtrace-review-${{ github.workflow }}-${{ github.event_name }}-${{ github.event.pull_request.number || github.run_id }}
  cancel-in-progress: true

jobs:
  # A pull request's code can write a cache entry that unpacks over any file on the runner.
  # So this job uses no secret, and hands on one file, whose signature the review checks.
  restore:
    runs-on: ${{ inputs.runs-on }}
    timeout-minutes: 5
    permissions:
      actions: read
    steps:
      - uses: actions/cache/restore@55cc8345863c7cc4c66a329aec7e433d2d1c52a9 # v6.1.0
        with:
          path: ${{ runner.temp }}/revtrace-state
          key: revtrace-state-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: revtrace-state-
      # A merge queue can't see its pull request's cache, so that state comes as an artifact.
      - id: queued
        if: ${{ github.event_name == 'merge_group' }}
        continue-on-error: true
        shell: bash
        env:
          GH_TOKEN: ${{ github.token }}
          GH_ENTERPRISE_TOKEN: ${{ github.token }}
          ENTRY: ${{ github.event.merge_group.head_ref }}
        run: |
          entry=${ENTRY##*/pr-}
          name=revtrace-state-of-${entry%%-*}
          url="$GITHUB_API_URL/repos/$GITHUB_REPOSITORY/actions/artifacts?name=$name"
          run=$(gh api "$url" --jq '.artifacts | max_by(.created_at).workflow_run.id // empty')
          printf 'name=%s\nrun=%s\n' "$name" "$run" >>"$GITHUB_OUTPUT"
      - if: ${{ steps.queued.outputs.run != '' }}
        uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        continue-on-error: true
        with:
          name: ${{ steps.queued.outputs.name }}
          run-id: ${{ steps.queued.outputs.run }}
          github-token: ${{ github.token }}
          path: ${{ runner.temp }}/revtrace-state
      - uses: actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1
        continue-on-error: true
        with:
          name: revtrace-state
          path: ${{ runner.temp }}/revtrace-state/state
          if-no-files-found: ignore
          overwrite: true
          retention-days: 1

  # It has the permissions that its caller grants, since asking for one more would stop the run.
  review:
    # Teams require `review`. A run that doesn't judge a change for merging writes another check.
    name: >-
      ${{ (github.event_name == 'push' && 'push')
      || (github.event_name == 'workflow_run' && 'fork')
      || (github.event.pull_request.state == 'closed' && 'closed')
      || (github.event.pull_request.draft && 'draft')
      || 'review' }}
    needs: restore
    # A skipped job counts as passed, so a failed or cancelled restore must not skip this one.
    if: ${{ !cancelled() || needs.restore.result == 'cancelled' }}
    runs-on: ${{ inputs.runs-on }}
    timeout-minutes: 30
    env:
      # A fork's pull request gets no OIDC token, except under pull_request_target.
      SIGN_IN: >-
        ${{ (!github.event.pull_request
        || github.event_name == 'pull_request_target'
        || github.event.pull_request.head.repo.full_name == github.repository) && inputs.provider }}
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
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        continue-on-error: true
        with:
          pattern: revtrace-state
          merge-multiple: true
          path: ${{ runner.temp }}/revtrace-state
      - if: ${{ env.SIGN_IN == 'azure' }}
        uses: azure/login@f5d393ae46f8fde4be8b75f32e3fc50e654ad0ca # v3.0.1
        with:
          client-id: ${{ vars.AZURE_CLIENT_ID }}
          tenant-id: ${{ vars.AZURE_TENANT_ID }}
          allow-no-subscriptions: true
      - if: ${{ env.SIGN_IN == 'bedrock' }}
        uses: aws-actions/configure-aws-credentials@e6de054238d6b7531b4efff3b6587d9aade6a06c # v6.2.3
        with:
          role-to-assume: ${{ vars.AWS_ROLE_ARN }}
          aws-region: ${{ vars.AWS_REGION }}
      - if: ${{ env.SIGN_IN == 'vertex' }}
        uses: google-github-actions/auth@7c6bc770dae815cd3e89ee6cdf493a5fab2cc093 # v3.0.0
        with:
          project_id: ${{ vars.GOOGLE_CLOUD_PROJECT }}
          workload_identity_provider: ${{ vars.GOOGLE_WORKLOAD_IDENTITY_PROVIDER }}
          service_account: ${{ vars.GOOGLE_SERVICE_ACCOUNT }}
      # The change is read through the API and never checked out.
      - id: review
        uses: ./revtrace/apps/action
        with:
          github-token: ${{ secrets.REVTRACE_GITHUB_TOKEN || github.token }}
          config-token: ${{ secrets.REVTRACE_CONFIG_TOKEN }}
          state-folder: ${{ runner.temp }}/revtrace-state
          state-secret: ${{ secrets.REVTRACE_STATE_SECRET }}
          database-url: ${{ secrets.REVTRACE_DATABASE_URL }}
          provider: ${{ inputs.provider }}
          model: ${{ inputs.model }}
          base-url: ${{ inputs.base-url }}
          effort: ${{ inputs.effort }}
          fail-on: ${{ inputs.fail-on }}
          max-cost: ${{ inputs.max-cost }}
          max-comments: ${{ inputs.max-comments }}
          comment-severity: ${{ inputs.comment-severity }}
          fork-label: ${{ inputs.fork-label }}
          post: ${{ inputs.post }}
          drafts: ${{ inputs.drafts }}
          allow-no-model: ${{ inputs.allow-no-model }}
        env:
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
          OPENAI_API_KEY: ${{ secrets.OPENAI_API_KEY }}
          GOOGLE_API_KEY: ${{ secrets.GOOGLE_API_KEY }}
          GROQ_API_KEY: ${{ secrets.GROQ_API_KEY }}
          MISTRAL_API_KEY: ${{ secrets.MISTRAL_API_KEY }}
          REVTRACE_BASE_URL: ${{ secrets.REVTRACE_BASE_URL }}
          REVTRACE_API_KEY: ${{ secrets.REVTRACE_API_KEY }}
          REVTRACE_CUSTOM_HEADERS: ${{ secrets.REVTRACE_CUSTOM_HEADERS }}
          AZURE_OPENAI_ENDPOINT: ${{ vars.AZURE_OPENAI_ENDPOINT }}
          # Or the chain would first try the identity of the runner's own machine.
          AZURE_TOKEN_CREDENTIALS: AzureCliCredential
          GOOGLE_CLOUD_LOCATION: ${{ vars.GOOGLE_CLOUD_LOCATION }}
      - if: ${{ !cancelled() && steps.review.outputs.state-changed == 'true' }}
        uses: actions/cache/save@55cc8345863c7cc4c66a329aec7e433d2d1c52a9 # v6.1.0
        with:
          path: ${{ runner.temp }}/revtrace-state
          key: revtrace-state-${{ github.run_id }}-${{ github.run_attempt }}
      - if: ${{ !cancelled() && steps.review.outputs.state-changed == 'true' && github.event.pull_request.number != '' }}
        uses: actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1
        continue-on-error: true
        with:
          name: revtrace-state-of-${{ github.event.pull_request.number }}
          path: ${{ runner.temp }}/revtrace-state/state
          overwrite: true
          retention-days: 7
      - if: ${{ !cancelled() && steps.review.outputs.report-folder != '' }}
        uses: actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1
        continue-on-error: true
        with:
          name: revtrace-report-${{ github.run_attempt }}
          path: |
            ${{ steps.review.outputs.report-folder }}
            ${{ steps.review.outputs.run-folder }}
          retention-days: 14
