name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    name: ${{ matrix.part }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { part: rust-and-lint, tasks: ":check" }
          - { part: core, tasks: ":tests:core:check" }
          - { part: spark, tasks: ":tests:spark:check" }
          - { part: rest, tasks: "check -x :check -x :tests:core:check -x :tests:spark:check" }
    runs-on: ubuntu-24.04
    # The tests fetch Debian's own builds of the reference BLAS, and some need network namespaces.
    container:
      image: rust:1-bookworm
      options: --privileged
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: ./.github/actions/prepare
        with:
          part: ${{ matrix.part }}
      - run: .ci/run test TASKS='${{ matrix.tasks }}'
