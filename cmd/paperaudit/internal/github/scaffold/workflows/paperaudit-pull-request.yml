# Gives a pull request a summary of what it changes, annotations for its new problems, and a preview to download.
# It only reads the repository and uses no secret, so it works the same for a fork.
name: Review audits

on:
  pull_request:

permissions:
  contents: read

concurrency:
  group: paperaudit-review-${{ github.ref }}
  cancel-in-progress: true

env:
  WORKSPACE: "."
  # Whose PDF and full text the site holds: auto (papers with an open licence), all or none.
  # Empty means auto, unless the workspace remembers --sources none.
  SOURCES: ""

defaults:
  run:
    shell: bash

jobs:
  review:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      # GitHub checks out the pull request as merged. The merge's first parent is the base.
      - uses: actions/checkout@v6
        with:
          fetch-depth: 2
          lfs: true
          persist-credentials: false
      - name: Install paperaudit
        id: install
        run: |
          bash .github/install-paperaudit.sh
          echo "BASE=$(git rev-parse HEAD^1)" >>"$GITHUB_ENV"
      # This comes first, to see the files as they were committed. The later steps run even if it fails.
      - name: Check for new errors
        run: paperaudit -C "$WORKSPACE" validate --base "$BASE" --format github
      - name: Summarise the changes
        if: ${{ !cancelled() && steps.install.outcome == 'success' }}
        run: paperaudit -C "$WORKSPACE" diff "$BASE" . >>"$GITHUB_STEP_SUMMARY"
      # Status 1 is a paper or a record that failed, which counts above if it is new.
      - name: Build the preview
        id: build
        if: ${{ !cancelled() && steps.install.outcome == 'success' }}
        run: paperaudit -C "$WORKSPACE" build ${SOURCES:+--sources "$SOURCES"} --base "$BASE" --out "$RUNNER_TEMP/preview" || [ $? -eq 1 ]
      - id: preview
        if: ${{ !cancelled() && steps.build.outcome == 'success' }}
        uses: actions/upload-artifact@v6
        with:
          name: preview
          path: ${{ runner.temp }}/preview
          retention-days: 14
      - name: Link to the preview
        if: ${{ !cancelled() && steps.preview.outcome == 'success' }}
        env:
          PREVIEW: ${{ steps.preview.outputs.artifact-url }}
        run: printf '\n[Download the preview](%s), unpack it, and open changes.html.\n' "$PREVIEW" >>"$GITHUB_STEP_SUMMARY"
