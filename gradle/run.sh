#!/bin/sh
# Runs Gradle: from PATH, else the wrapper's, else conda-forge's. Downloads go to the tools folder.
set -eu
cd "$(dirname "$0")/.."
tools=${FERROBLAS_TOOLS:-$PWD/.tools}
version=$(sed -n 's/.*gradle-\(.*\)-bin.zip/\1/p' gradle/wrapper/gradle-wrapper.properties)

run_if_present() {
  for gradle in "$(command -v gradle)" \
    "$tools"/gradle-wrapper/wrapper/dists/*/*/"gradle-$version/bin/gradle" \
    "$tools/gradle-$version/bin/gradle"; do
    if [ -x "$gradle" ]; then
      exec "$gradle" "$@"
    fi
  done
}

run_if_present "$@"
mkdir -p "$tools"
echo "Fetching Gradle $version into $tools" >&2
if ! ./gradlew --gradle-user-home "$tools/gradle-wrapper" --version >"$tools/gradle.log" 2>&1; then
  echo "The wrapper failed (see $tools/gradle.log); trying conda-forge" >&2
  micromamba create -qy -p "$tools/gradle-$version" -c conda-forge --no-deps "gradle=$version" || true
fi
run_if_present "$@"
echo "Cannot get Gradle. Install a JDK 17 or later, and either Gradle $version or micromamba." >&2
exit 1
