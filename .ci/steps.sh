# shellcheck shell=bash
# Runs steps side by side. Sourced by run, which sets $scratch.

# Prints a step's output in one piece once it has ended. A failure is noted, and the other steps go on.
step() {
  local title=$1 began=$SECONDS log outcome=ok
  shift
  log=$(mktemp -p "${scratch:?}")
  # In the background, because bash ignores `set -e` inside a command whose status is tested.
  "$@" >"$log" 2>&1 &
  wait $! || outcome=FAILED
  [[ $outcome == ok ]] || echo "$title" >>"$scratch/failed"
  printf '\n== %s: %s, %d s\n%s\n' "$title" "$outcome" $((SECONDS - began)) "$(<"$log")"
}

# Runs these functions at the same time.
side_by_side() {
  local lane lanes=()
  for lane in "$@"; do
    "$lane" &
    lanes+=($!)
  done
  for lane in "${lanes[@]}"; do wait "$lane"; done
}

end_if_any_failed() {
  [[ -f $scratch/failed ]] || return 0
  printf '\n== Failed\n%s\n' "$(<"$scratch/failed")"
  exit 1
}
