name: Release

# `changeset version` writes this file, so merging its commit starts a release.
on:
  push:
    branches: [main]
    paths: [apps/cli/CHANGELOG.md]
  workflow_dispatch:

permissions: {}

concurrency:
  group: release

jobs:
  # Our dependencies' code runs here, so this job can neither publish nor push.
  prepare:
    if: ${{ github.ref == 'refs/heads/main' }}
    runs-on: ubuntu-latest
    timeout-minutes: 60
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          fetch-depth: 0
      - run: bash .ci/run
      - run: npm run pnpm -- run release:prepare "$RUNNER_TEMP/release"
      - uses: actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1
        with:
          name: release
          path: ${{ runner.temp }}/release
          if-no-files-found: error
          overwrite: true

  # Each package's trusted publisher on npm names this file and this environment.
  publish:
    needs: prepare
    runs-on: ubuntu-latest
    timeout-minutes: 15
    environment: npm
    permissions:
      contents: write
      id-token: write
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          fetch-depth: 0
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          name: release
          path: ${{ runner.temp }}/release
      - run: npm run release:publish -- "$RUNNER_TEMP/release" https://registry.npmjs.org
