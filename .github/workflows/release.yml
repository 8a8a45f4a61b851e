# Builds what a release consists of, and keeps it as an artifact of the run. It publishes nothing.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      matrix:
        include:
          - { runner: ubuntu-24.04, tasks: -PallPlatforms release sbom }
          - { runner: macos-15, tasks: ":java:jar :java:slimJar" }
          - { runner: macos-15-intel, tasks: ":java:jar :java:slimJar" }
          - { runner: windows-2025, tasks: ":java:jar :java:slimJar" }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with: { distribution: temurin, java-version: 17 }
      - uses: actions/setup-python@v5
        with: { python-version: "3.12" }
      - run: ./gradlew --no-daemon ${{ matrix.tasks }}
      - run: java -Dferroblas.backend=openblas -Dferroblas.strict=true -jar build/libs/ferroblas.jar doctor
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.runner }}
          # With a wildcard the folder's name stays in the artifact, where join-release.sh looks for it.
          path: build/libs*/

  join:
    needs: build
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with: { python-version: "3.12" }
      - uses: actions/download-artifact@v4
        with: { path: build/parts }
      - run: gradle/join-release.sh build/release build/parts/ubuntu-* build/parts/macos-* build/parts/windows-*
      - uses: actions/upload-artifact@v4
        with: { name: release, path: build/release/ }

  smoke:
    needs: join
    strategy:
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/setup-java@v4
        with: { distribution: temurin, java-version: 17 }
      - uses: actions/setup-python@v5
        with: { python-version: "3.12" }
      - uses: actions/download-artifact@v4
        with: { name: release }
      - run: python -m pip install pyspark ferroblas-*-any.whl
      - run: python -m ferroblas doctor
        env: { FERROBLAS_BACKEND: openblas, FERROBLAS_STRICT: "true" }
