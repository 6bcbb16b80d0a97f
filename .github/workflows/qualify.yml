name: Qualify on a GPU

# Never on a pull request: a stranger's code must not reach a self-hosted runner.
on:
  workflow_dispatch:
  push:
    tags: ['v*']

permissions:
  contents: read

jobs:
  qualify:
    runs-on: ${{ vars.GPU_RUNNER || 'self-hosted' }}
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      - run: npm run qualify
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: qualification
          path: qualification
