#!/usr/bin/env bash
# Grades with the package as users get it: from npm pack's tarball, from a git URL, and in a fresh clone.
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

# In the clone, because packing builds again, and other steps are using the checkout's dist/.
npm pack --silent --pack-destination "$scratch" >/dev/null
for source in "$scratch"/toolgrade-*.tgz "git+file://$checkout"; do
  cd "$(mktemp -d -p "$scratch")"
  echo '{"private": true}' >package.json
  npm install --loglevel=error "$source"
  grades_both_languages node_modules/.bin/toolgrade grade
done
