name: mappipe
description: Lint Quake maps from their source, and prove that they can be finished.
branding:
  icon: map
  color: orange

inputs:
  maps:
    description: The maps to check, as globs, one a line. Autosave folders are left out.
    default: |
      maps/*.map
      mapsrc/*.map
  strict:
    description: If true, warnings fail the job too.
    default: "false"
  solve:
    description: If true, each map must have a way to an exit.
    default: "false"
  stuck:
    description: If true, each map must have a way to an exit, and no soft-lock.
    default: "false"
  solve-except:
    description: The maps that need no way to an exit, as globs, one a line.
    default: ""
  play:
    description: If true, each NAME.play beside a NAME.map is run as a test.
    default: "false"
  skills:
    description: The skills on which maps are solved and played, between spaces.
    default: 0 1 2 3

runs:
  using: composite
  steps:
    # The cache of setup-go cannot serve here, since it hashes only files in the workspace.
    - id: source
      name: Hash the source of the tools
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        hash=$(find go.mod go.sum cmd internal -type f -exec cksum {} + | LC_ALL=C sort | cksum | tr ' ' -)
        echo "hash=$hash" >> "$GITHUB_OUTPUT"
        echo "$RUNNER_TEMP/mappipe-bin" >> "$GITHUB_PATH"
    - id: cache
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/mappipe-bin
        key: mappipe-${{ runner.os }}-${{ runner.arch }}-${{ steps.source.outputs.hash }}
    - if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/setup-go@v6
      with:
        go-version-file: ${{ github.action_path }}/go.mod
        cache: false
    - id: build
      if: steps.cache.outputs.cache-hit != 'true'
      name: Build the tools
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        CGO_ENABLED=0 GOWORK=off go build -buildvcs=false -o "$RUNNER_TEMP/mappipe-bin/" ./cmd/...
    # The tools are saved now, so that they are kept even if a map fails the job.
    - if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/mappipe-bin
        key: ${{ steps.cache.outputs.cache-primary-key }}
    # The inputs reach the script as variables, so no input can become a command.
    - id: check
      name: Check the maps
      shell: bash
      env:
        MAPS: ${{ inputs.maps }}
        STRICT: ${{ inputs.strict }}
        SOLVE: ${{ inputs.solve }}
        STUCK: ${{ inputs.stuck }}
        SOLVE_EXCEPT: ${{ inputs.solve-except }}
        PLAY: ${{ inputs.play }}
        SKILLS: ${{ inputs.skills }}
      run: bash "$GITHUB_ACTION_PATH/scripts/action"
