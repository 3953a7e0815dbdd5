# shellcheck shell=bash
# Installs what the checks need beyond Node and Python, so that no test is skipped. Sourced by run.

as_root() { if [[ $EUID -eq 0 ]]; then "$@"; else sudo "$@"; fi; }

debian_packages() {
  local packages=(bubblewrap chromium chromium-sandbox firefox-esr fonts-noto-cjk locales wine wine64)
  if [[ $(dpkg-query -W -f '${Status}\n' "${packages[@]}" 2>/dev/null | grep -c 'ok installed') -ne ${#packages[@]} ]]; then
    as_root apt-get update -qq
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${packages[@]}"
  fi
}

tools="${XDG_CACHE_HOME:-$HOME/.cache}/toolgrade-ci"

conda_environment() {
  local folder="$tools/$1"
  shift
  if [[ $(cat "$folder/packages" 2>/dev/null) != "$*" ]]; then
    rm -rf "$folder"
    micromamba create --yes --quiet --prefix "$folder" --override-channels --channel conda-forge "$@"
    echo "$*" >"$folder/packages"
  fi
}

debian_packages &
debian=$!

# mypy reads the types of the last two for the benchmark's peers.
conda_environment linters ruff mypy actionlint shellcheck pytest hypothesis
conda_environment python-oldest python=3.10
conda_environment newest 'python>=3.15' 'nodejs>=26'
conda_environment windows --platform win-64 python=3.12 nodejs=20
conda_environment sdks python openai mcp
if [[ -d ../shared ]]; then conda_environment handed-in python openai python-dotenv; fi
wait $debian

# Last, so that the linters' own Python is not the one that grades.
export PATH="$PATH:$tools/linters/bin"
# Going through a version manager's shim takes longer than most grades do.
if [[ $(command -v python3) == */shims/* ]]; then PATH="$(dirname "$(python3 -c 'import sys; print(sys.executable)')"):$PATH"; fi
export TOOLGRADE_TEST_SDK_PYTHON="$tools/sdks/bin/python"
