#!/usr/bin/env bash
# Builds an archive for each system, and their checksums: deploy/release.sh VERSION [DIR]
set -euo pipefail
version="${1:?usage: deploy/release.sh VERSION [DIR]}"
cd "$(dirname "$0")/.."
mkdir -p "${2:-dist}"
out="$(cd "${2:-dist}" && pwd)"
stage="$(mktemp -d)"
trap 'rm -rf "$stage"' EXIT

mkdir "$stage/completions"
for shell in bash zsh fish powershell; do
  go run ./cmd/jardim completion "$shell" > "$stage/completions/jardim.$shell"
done

archives=()
for target in ${TARGETS:-linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64}; do
  name="jardim-$version-${target/\//-}"
  mkdir "$stage/$name"
  CGO_ENABLED=0 GOOS="${target%/*}" GOARCH="${target#*/}" \
    go build -trimpath -ldflags "-s -w -X main.version=$version" -o "$stage/$name/" ./cmd/...
  cp -R LICENSE README.md CHANGELOG.md docs "$stage/completions" "$stage/$name/"
  if [ "${target%/*}" = windows ]; then
    archives+=("$name.zip")
    rm -f "$out/$name.zip"
    (cd "$stage" && zip -qr "$out/$name.zip" "$name")
  else
    archives+=("$name.tar.gz")
    tar -czf "$out/$name.tar.gz" -C "$stage" "$name"
  fi
done

cd "$out"
if command -v sha256sum > /dev/null; then sha256sum "${archives[@]}"; else shasum -a 256 "${archives[@]}"; fi | tee SHA256SUMS
