# Copy to .github/workflows/, and put the owner of Frametail's repository in place of OWNER.
# This file passes actionlint, and has not been run on GitHub.
name: Frametail

on: pull_request

permissions:
  contents: read
  pull-requests: write

jobs:
  stutter:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
        with: { path: before, ref: "${{ github.event.pull_request.base.sha }}", persist-credentials: false }
      - uses: actions/checkout@v5
        with: { path: after, persist-credentials: false }
      - name: Build both, in your own way
        run: for build in before after; do (cd "$build" && npm ci && npm run build); done

      - uses: OWNER/frametail@main
        with: { baseline: before/dist, candidate: after/dist, flags: --scroll }
