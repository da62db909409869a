name: driftvet
description: Keep a repository true to its retired words, layout, gates and state machines.
branding:
  icon: anchor
  color: blue

inputs:
  since:
    description: Report only what is new since the merge base with this revision. It needs the history (fetch-depth 0).
    default: ""
  fail-on:
    description: The lowest severity that fails the step; error, warning or never.
    default: error
  args:
    description: Further flags and paths for "driftvet check", one argument a line.
    default: ""
  sarif:
    description: Also write a SARIF report to this file.
    default: ""
  working-directory:
    description: The folder to run in.
    default: .

runs:
  using: composite
  steps:
    - uses: actions/setup-go@v6
      with:
        go-version: stable
        cache: false

    - name: Build driftvet
      shell: bash
      working-directory: ${{ github.action_path }}
      # The job's own settings may be for another machine or another build. An empty one is unset.
      env:
        CGO_ENABLED: "0"
        GOAMD64: ""
        GOARM64: ""
        GOEXPERIMENT: ""
        GOTOOLCHAIN: local
        GOFLAGS: -buildvcs=false
        GOWORK: "off"
      run: |
        GOOS=$(go env GOHOSTOS) GOARCH=$(go env GOHOSTARCH) go build -o "$RUNNER_TEMP/driftvet/" ./cmd/driftvet

    - name: Run driftvet
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        INPUT_SINCE: ${{ inputs.since }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_ARGS: ${{ inputs.args }}
        INPUT_SARIF: ${{ inputs.sarif }}
      run: |
        args=()
        if [ -n "$INPUT_SINCE" ]; then args+=("--since=$INPUT_SINCE"); fi
        while read -r arg; do
          if [ -n "$arg" ]; then args+=("$arg"); fi
        done <<<"$INPUT_ARGS"
        check() { "$RUNNER_TEMP/driftvet/driftvet" check "$@" ${args[@]+"${args[@]}"}; }

        # The SARIF file quotes the findings, so it enters the work tree only after the last run.
        check --format markdown --fail-on never >>"$GITHUB_STEP_SUMMARY"
        if [ -n "$INPUT_SARIF" ]; then check --format sarif --fail-on never >"$RUNNER_TEMP/driftvet.sarif"; fi
        status=0
        check --format github --fail-on "$INPUT_FAIL_ON" || status=$?
        if [ -n "$INPUT_SARIF" ]; then
          mkdir -p -- "$(dirname -- "$INPUT_SARIF")"
          mv -- "$RUNNER_TEMP/driftvet.sarif" "$INPUT_SARIF"
        fi
        exit "$status"
