#!/usr/bin/env bash
# Puts paperaudit on the PATH of the later steps of a job.
set -euo pipefail

# SET THIS. paperaudit has no public download, so say where your own build for Linux is
# (CGO_ENABLED=0 GOOS=linux GOARCH=amd64 go build ./cmd/paperaudit). It is either
#   a public address with the file's hash:  https://example.org/paperaudit#sha256=HASH
#   or a file of this repository:           tools/paperaudit
# It is set here because a pull request from a fork gets no secrets or repository variables.
PAPERAUDIT_BINARY=""

fail() {
  echo "::error file=.github/install-paperaudit.sh,title=paperaudit is not installed::$1"
  exit 1
}

folder="$RUNNER_TEMP/paperaudit-bin"
mkdir -p "$folder"
case "$PAPERAUDIT_BINARY" in
  "")
    fail "Set PAPERAUDIT_BINARY in .github/install-paperaudit.sh to where your build of paperaudit is."
    ;;
  *://*"#sha256="*)
    curl --fail --silent --show-error --location --retry 3 --output "$folder/paperaudit" "${PAPERAUDIT_BINARY%#*}" ||
      fail "The address in PAPERAUDIT_BINARY could not be downloaded."
    echo "${PAPERAUDIT_BINARY##*=}  $folder/paperaudit" | sha256sum --check --status ||
      fail "The download does not have the hash that PAPERAUDIT_BINARY gives."
    ;;
  *://*)
    fail "End the address in PAPERAUDIT_BINARY with #sha256= and what sha256sum prints for the file."
    ;;
  *)
    cp -- "$PAPERAUDIT_BINARY" "$folder/paperaudit" || fail "The file that PAPERAUDIT_BINARY names is not in the repository."
    ;;
esac
chmod +x "$folder/paperaudit"
"$folder/paperaudit" version || fail "What PAPERAUDIT_BINARY names does not run here. Build it for Linux on amd64."
echo "$folder" >>"$GITHUB_PATH"
