name: Prepare
description: Installs micromamba, and restores the downloads and cargo's output from the cache.

inputs:
  part:
    description: Names the cache, since each job fetches other tools.
    required: true

runs:
  using: composite
  steps:
    - uses: mamba-org/setup-micromamba@v2
    - uses: actions/cache@v4
      with:
        path: |
          .tools
          target
          /root/.gradle/caches
          /usr/local/cargo/registry
        key: ${{ inputs.part }}-${{ hashFiles('Cargo.lock', 'gradle/**', 'build-logic/src/**') }}
        restore-keys: ${{ inputs.part }}-
