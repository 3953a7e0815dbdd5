# Grades every push, for your own feedback. 每次推送都会自动评分，结果供你自己参考。
name: Grade

on: [push, workflow_dispatch]

permissions:
  contents: read

jobs:
  grade:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    outputs:
      score: ${{ steps.grade.outputs.score }}
      max-score: ${{ steps.grade.outputs.max-score }}
      passed: ${{ steps.grade.outputs.passed }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
          # A course grades only the assignments that the push changed.
          fetch-depth: 0
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - name: Install Python packages
        run: |
          for file in requirements.txt */requirements.txt; do
            if [ -f "$file" ]; then python3 -m pip install -r "$file"; fi
          done
      - name: Grade
        id: grade
        env:
          BEFORE: ${{ github.event.before }}
        run: >-
          npm run --silent grade -- --python python3 --format github --since "$BEFORE"
          --report "markdown=$GITHUB_STEP_SUMMARY" --report "github-output=$GITHUB_OUTPUT"
