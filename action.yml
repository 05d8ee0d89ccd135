# docs/ci.md shows its use. Its steps have been run locally; it has not been run on GitHub.
name: Frametail
description: Records two builds of a page, fails if the new one stutters more, and names the function in a comment.

inputs:
  baseline:
    description: The old build, as an address or a folder with an index.html.
    required: true
  candidate:
    description: The new build, likewise.
    required: true
  flags:
    description: Flags of frametail record, such as --scroll or --script play.js. They are split at spaces.
    default: ""
  runs:
    description: How many times each build is recorded.
    default: "5"
  gate:
    description: The figures that must not be worse, with commas between them.
    default: stutter
  name:
    description: Tells comments apart, where one pull request gates several pages.
    default: page
  token:
    description: Writes the comment. If it is empty, there is only the job's summary.
    default: ${{ github.token }}

outputs:
  recordings:
    description: The folder of the recordings, for actions/upload-artifact.
    value: ${{ steps.gate.outputs.recordings }}

runs:
  using: composite
  steps:
    # The launcher builds the jar. GitHub's runners have Maven, a JDK 17 and Chrome.
    - name: Record both builds and compare them
      id: gate
      shell: bash
      env:
        BASELINE: ${{ inputs.baseline }}
        CANDIDATE: ${{ inputs.candidate }}
        FLAGS: ${{ inputs.flags }}
        RUNS: ${{ inputs.runs }}
        GATE: ${{ inputs.gate }}
      run: |
        export JAVA_HOME=${JAVA_HOME_17_X64:-${JAVA_HOME_17_ARM64:-${JAVA_HOME:-}}}
        out=$(mktemp -d "$RUNNER_TEMP/frametail.XXXXXX")
        echo "recordings=$out" >>"$GITHUB_OUTPUT"
        read -r -a flags <<<"${FLAGS//$'\n'/ }"
        OUT=$out "$GITHUB_ACTION_PATH/examples/ci/run" "$BASELINE" "$CANDIDATE" "${flags[@]}" >"$out/comment.md"

    - name: Comment, also when the gate has failed
      if: ${{ !cancelled() && steps.gate.outputs.recordings != '' }}
      shell: bash
      env:
        COMMENT: ${{ steps.gate.outputs.recordings }}/comment.md
        NAME: ${{ inputs.name }}
        NUMBER: ${{ github.event.pull_request.number }}
        GH_REPO: ${{ github.repository }}
        GH_TOKEN: ${{ inputs.token }}
      run: |
        [ -s "$COMMENT" ] || echo "### Frametail: the builds could not be compared; see the job's log" >"$COMMENT"
        cat "$COMMENT" >>"$GITHUB_STEP_SUMMARY"
        if [ -n "$NUMBER" ] && [ -n "$GH_TOKEN" ]; then
          "$GITHUB_ACTION_PATH/examples/ci/comment" "$NUMBER" "$COMMENT" "$NAME" ||
            echo "::warning::No comment was written. That takes 'pull-requests: write', which a fork's job never has."
        fi
