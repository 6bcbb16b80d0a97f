name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: test-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    name: ${{ matrix.command }}
    runs-on: ubuntu-latest
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        command: [test, 'test:install', 'qualify -- --runtime cpu']
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 20
          cache: npm
      - uses: actions/cache@v4
        with:
          path: ~/.cache/scout
          key: models-${{ strategy.job-index }}-${{ hashFiles('src/core/models/catalogue.ts') }}
      - run: npm run ${{ matrix.command }}
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: results-${{ strategy.job-index }}
          path: |
            qualification
            test-results
          if-no-files-found: ignore
