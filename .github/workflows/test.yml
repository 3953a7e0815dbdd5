# The tests on real systems. `.ci/run` is the whole check, on Debian.
name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        node: [20, 24]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: ${{ matrix.node }}
          cache: npm
      - uses: actions/setup-python@v6
        id: python
        with:
          python-version: "3.12"
      - run: python -m pip install openai "mcp<2"
      - run: npm ci
      - name: As students and instructors use it
        run: node --test-reporter=spec .ci/windows/main.mjs
      - name: npm test
        if: ${{ !cancelled() }}
        run: npm test -- --project="*"
        env:
          TOOLGRADE_TEST_SDK_PYTHON: ${{ steps.python.outputs.python-path }}
