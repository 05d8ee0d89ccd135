# Tries action.yml on two made-up builds, and lets actionlint check it. It has never run on GitHub.
name: Action

on: workflow_dispatch

permissions:
  contents: read

jobs:
  gate:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - id: frametail
        uses: ./
        continue-on-error: true
        with:
          baseline: examples/ci/builds/baseline
          candidate: examples/ci/builds/candidate
      - name: Check that it failed, and named the function
        env:
          OUTCOME: ${{ steps.frametail.outcome }}
          RECORDINGS: ${{ steps.frametail.outputs.recordings }}
        run: test "$OUTCOME" = failure && grep 'new:.*packInventory' "$RECORDINGS/comment.md"
