#!/bin/sh
# PrairieLearn's entry. A result that costs no attempt stands first, in case the grader can't even start.
here=$(dirname "$0")
root="${TOOLGRADE_ROOT:-}/grade"
result="$root/results/results.json"

mkdir -p "$root/results"
cp "$here/not-graded.json" "$result"
# Student code may read nothing that the platform put here: shared/, for one, is a copy of serverFilesCourse/.
node "$here/start.mjs" "$root/student" "$result" "$root"/*
# After any other status, PrairieLearn does not read the result.
exit 0
