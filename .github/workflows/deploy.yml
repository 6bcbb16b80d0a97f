# For owners: copy this to a repository that has Scout among its dependencies, and a .deploy.yaml in its package.
# It runs once the repository's variable SCOUT_PACKAGE names the package's folder.
name: Deploy

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

# A release that was cancelled half-way could not roll back.
concurrency:
  group: deploy
  cancel-in-progress: false

jobs:
  deploy:
    if: vars.SCOUT_PACKAGE != ''
    runs-on: ubuntu-latest
    timeout-minutes: 30
    environment: production
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          cache: npm
      - uses: actions/cache@v4
        with:
          path: ~/.cache/scout
          key: scout-${{ github.sha }}
          restore-keys: scout-
      - run: npm ci
      # Build the rest of your site into site/ here.
      - name: Check, evaluate, stage, then release the gateway and the site
        run: npx --no -- scout deploy "$SCOUT_PACKAGE" --out site/scout
        env:
          SCOUT_PACKAGE: ${{ vars.SCOUT_PACKAGE }}
          # Whatever the commands in .deploy.yaml need.
          CLOUDFLARE_API_TOKEN: ${{ secrets.CLOUDFLARE_API_TOKEN }}
          CLOUDFLARE_ACCOUNT_ID: ${{ secrets.CLOUDFLARE_ACCOUNT_ID }}
