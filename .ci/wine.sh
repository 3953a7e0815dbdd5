#!/usr/bin/env bash
# Runs .ci/windows under Wine, as a PC set to Chinese. The first argument is the folder that tools.sh has filled.
# Any others name the parts to run.
set -euo pipefail
tools=$1
shift
log=$(mktemp)
export WINEPREFIX="$tools/wine" WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml='
export LOCPATH="$tools/locales" WINEPATH="Z:${tools//\//\\}\\windows"
unset NODE_EXTRA_CA_CERTS NODE_OPTIONS DISPLAY
trap 'wineserver --kill || true; rm -f "$log"' EXIT

# Wine takes its code page, 936, from the locale.
if [[ ! -d $LOCPATH/zh_CN.UTF-8 ]]; then
  mkdir -p "$LOCPATH"
  localedef -i zh_CN -f UTF-8 "$LOCPATH/zh_CN.UTF-8"
fi
export LC_ALL=zh_CN.UTF-8 2>/dev/null
mkdir -p "$WINEPREFIX"
wineserver --persistent
wine winecfg -v win10 </dev/null >"$log" 2>&1

# Node for Windows dies where a standard stream is a Unix pipe.
in_wine() {
  local status=0
  timeout 1500 wine "$@" </dev/null >"$log" 2>&1 || status=$?
  cat "$log"
  return $status
}

# `script` gives Wine a terminal, which it turns into a console.
in_a_console() {
  local starter=lessons/time-tool/starters/python expected
  timeout 300 script --quiet --command "stty cols 120 rows 200; wine cmd /c 'chcp & node dist/cli.cjs grade $starter'" \
    /dev/null </dev/null >"$log" || true
  for expected in 936 请求不等于结果 上海; do
    grep --quiet "$expected" "$log" || { cat "$log"; echo "The console did not show $expected."; return 1; }
  done
  echo "A console with code page 936 shows the report in Chinese."
}

in_a_console
in_wine node --test-reporter=spec .ci/windows/main.mjs "$@"
