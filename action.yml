name: EKS Preflight
description: Finds the Terraform and Helm faults that break an Amazon EKS apply, and marks them in the pull request.
branding:
  icon: check-circle
  color: orange

inputs:
  paths:
    description: Directories or files to check, one a line.
    default: .
  var-files:
    description: Variable files to evaluate with, one a line.
    default: ""
  baseline:
    description: A baseline file. Only findings that it does not list are reported.
    default: ""
  sarif-file:
    description: Where to write the findings as SARIF too.
    default: ""
  fail-on:
    description: The mildest severity that fails the step, which is error, warning or info.
    default: warning
  require-cluster:
    description: With true, the step fails when no cluster was read.
    default: "false"
  working-directory:
    description: The directory that the other inputs start from.
    default: .

runs:
  using: composite
  steps:
    - name: Build EKS Preflight
      shell: bash
      working-directory: ${{ github.action_path }}
      run: |
        npm ci --include=dev --ignore-scripts --no-audit --no-fund
        npm run build

    # Inputs reach the script through the environment, so that none of them is ever read as shell code.
    - name: Check
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_VAR_FILES: ${{ inputs.var-files }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_SARIF_FILE: ${{ inputs.sarif-file }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_REQUIRE_CLUSTER: ${{ inputs.require-cluster }}
      run: |
        args=("--fail-on=${INPUT_FAIL_ON:-warning}")
        case $INPUT_REQUIRE_CLUSTER in
          true | True | TRUE) args+=(--require-cluster) ;;
          false | False | FALSE | "") ;;
          *) echo "error: the input require-cluster must be true or false." >&2; exit 2 ;;
        esac
        if [[ -n $INPUT_BASELINE ]]; then args+=("--baseline=$INPUT_BASELINE"); fi
        while read -r file; do
          if [[ -n $file ]]; then args+=("--var-file=$file"); fi
        done <<< "$INPUT_VAR_FILES"
        args+=(--)
        while read -r path; do
          if [[ -n $path ]]; then args+=("$path"); fi
        done <<< "$INPUT_PATHS"

        check() { node "$GITHUB_ACTION_PATH/dist/js/cli.js" check --format "$1" "${args[@]}"; }

        if [[ -n $INPUT_SARIF_FILE ]]; then
          status=0
          sarif=$(check sarif) || status=$?
          if (( status > 1 )); then exit "$status"; fi
          mkdir -p -- "$(dirname -- "$INPUT_SARIF_FILE")"
          printf '%s\n' "$sarif" > "$INPUT_SARIF_FILE"
        fi
        check github
