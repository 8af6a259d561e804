#!/usr/bin/env bash
# Packs the programs in DIST/PLATFORM with the manual and the manifests. Start it with make release.
set -euo pipefail
cd "$(dirname "$0")/.."
dist=$1 version=$2
shift 2

stage=$(mktemp -d)
trap 'rm -r "$stage"' EXIT
archives=()
for platform; do
  name=phaseline-$version-$platform
  mkdir "$stage/$name"
  cp -R "$dist/$platform"/* LICENSE README.md config docs "$stage/$name"
  rm "$stage/$name"/config/*.go
  tar -czf "$dist/$name.tar.gz" -C "$stage" "$name"
  archives+=("$name.tar.gz")
done

cd "$dist"
if command -v sha256sum >/dev/null; then
  sha256sum "${archives[@]}"
else
  shasum -a 256 "${archives[@]}"
fi | tee SHA256SUMS
