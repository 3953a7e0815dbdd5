#!/usr/bin/env bash
# Grades with the package as users get it: in a fresh clone, and from a git URL.
set -euo pipefail
checkout=$PWD
scratch=$1

grades_both_languages() {
  for language in python typescript; do
    "$@" "$checkout/lessons/time-tool/solutions/$language" | grep 100/100
  done
}

git clone --quiet "$checkout" "$scratch/clone"
cd "$scratch/clone"
grades_both_languages npm run grade --

# npm builds and packs it on the way, so this is also the tarball that would be published.
cd "$(mktemp -d -p "$scratch")"
echo '{"private": true}' >package.json
npm install --loglevel=error "git+file://$checkout"
grades_both_languages node_modules/.bin/toolgrade grade
