# Copy to .github/workflows/. A push to main records the baseline; a pull request is compared with it.
# docs/ci.md names the two variables and the secret. This file passes actionlint, and has not been run on GitHub.
name: Frametail

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read
  pull-requests: write

jobs:
  stutter:
    # Pull requests from forks and from Dependabot get none of the repository's secrets, so they are skipped. To gate
    # Dependabot's, store FRAMETAIL_READ_TOKEN as a Dependabot secret too, and delete the test of the actor.
    if: >-
      github.event_name == 'push' ||
      (github.event.pull_request.head.repo.full_name == github.repository && github.actor != 'dependabot[bot]')
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    env:
      SERVER: ${{ vars.FRAMETAIL_SERVER }}
      # For a pull request these are "12/merge" and the merge commit, so its runs never count as main's.
      BRANCH: ${{ github.ref_name }}
      COMMIT: ${{ github.sha }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: npm ci && npx playwright install --with-deps chromium

      # Your Playwright configuration starts the app, with webServer.
      - name: Record five runs
        run: npx playwright test stutter.spec.js --repeat-each 5 --workers 1

      - if: github.event_name == 'pull_request'
        uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17

      - name: Compare with main
        if: github.event_name == 'pull_request'
        env:
          JAR_URL: ${{ vars.FRAMETAIL_JAR_URL }}
          FRAMETAIL_READ_TOKEN: ${{ secrets.FRAMETAIL_READ_TOKEN }}
        run: |
          curl --fail --silent --show-error --location --output frametail.jar "$JAR_URL"
          mapfile -t links <frametail.links
          java -jar frametail.jar compare --candidate "${links[@]}" \
            --baseline-server "$SERVER" --baseline-tag branch=main --baseline-tag scene=home --baseline-runs 5 \
            --gate stutter --markdown >comment.md

      - name: Comment, also when the gate has failed
        if: ${{ !cancelled() && hashFiles('comment.md') != '' }}
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          NUMBER: ${{ github.event.pull_request.number }}
        run: |
          [ -s comment.md ] || echo "### Frametail: the comparison could not be made; see the job's log" >comment.md
          cat comment.md >>"$GITHUB_STEP_SUMMARY"
          gh pr comment "$NUMBER" --body-file comment.md --edit-last --create-if-none
