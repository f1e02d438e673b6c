# Publishes the audits of the default branch. In the repository's settings, set Pages > Source to "GitHub Actions".
name: Publish audits

on:
  push:
  workflow_dispatch:

permissions: {}

concurrency:
  group: paperaudit-pages-${{ github.ref }}

env:
  WORKSPACE: "."
  # Whose PDF and full text the site holds: auto (papers with an open licence), all or none.
  # Empty means auto, unless the workspace remembers --sources none.
  SOURCES: ""

defaults:
  run:
    shell: bash

jobs:
  build:
    if: github.ref == format('refs/heads/{0}', github.event.repository.default_branch)
    runs-on: ubuntu-latest
    timeout-minutes: 60
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v6
        with:
          lfs: true
          persist-credentials: false
      - name: Install paperaudit
        run: bash .github/install-paperaudit.sh
      # Status 1 is a paper or a record that failed. The site says so, and the rest of it is published.
      - name: Build the site
        run: paperaudit -C "$WORKSPACE" build ${SOURCES:+--sources "$SOURCES"} --out "$RUNNER_TEMP/site" || [ $? -eq 1 ]
      - name: Annotate problems
        run: paperaudit -C "$WORKSPACE" validate --format github || [ $? -eq 1 ]
      - name: Check the site's size
        run: |
          megabytes=$(du --summarize --apparent-size --block-size=MB "$RUNNER_TEMP/site" | cut -dM -f1)
          if [ "$megabytes" -gt 800 ]; then
            echo "::warning title=The site is $megabytes MB::GitHub Pages allows 1 GB, and ten minutes to deploy. Set SOURCES to none, or use another host."
          fi
      - uses: actions/upload-pages-artifact@v5
        with:
          path: ${{ runner.temp }}/site

  deploy:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
