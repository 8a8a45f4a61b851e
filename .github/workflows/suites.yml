# Runs `make suites` once a week, with a job for each suite.
name: Slow suites

on:
  schedule:
    - cron: "17 2 * * 6"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  list:
    runs-on: ubuntu-24.04
    outputs:
      names: ${{ steps.list.outputs.names }}
    steps:
      - uses: actions/checkout@v4
      - id: list
        run: echo "names=$(make -s suite-names | jq -Rnc '[inputs]')" >>"$GITHUB_OUTPUT"

  suite:
    name: ${{ matrix.name }}
    needs: list
    strategy:
      fail-fast: false
      matrix:
        name: ${{ fromJSON(needs.list.outputs.names) }}
    runs-on: ubuntu-24.04
    # The tests fetch Debian's own builds of the reference BLAS, and some need network namespaces.
    container:
      image: rust:1-bookworm
      options: --privileged
    timeout-minutes: 300
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      # Some suites clone the checkout, which belongs to another user than the container's.
      - run: git config --global --add safe.directory '*'
      - run: .ci/run suites ONLY=${{ matrix.name }}
