#!/bin/sh
# Replaces dist/ with an archive for each system, and their checksums. The
# release is named by $VERSION, or else by Git.
#
# Usage: scripts/dist.sh [OS/ARCH...]
set -eu
cd "$(dirname "$0")/.."
umask 022

fail() {
  echo "$1" >&2
  exit 1
}

[ $# -gt 0 ] || set -- linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64

version=${VERSION:-$(git describe --tags --always --dirty 2>/dev/null || true)}
case $version in
  '') fail "There is no Git history to name the release from. Name it, as in: make dist VERSION=v1.2.3" ;;
  *[!A-Za-z0-9.+_-]*) fail "The version goes into file names, so it may hold only letters, digits and . + _ -, not: $version" ;;
esac
for target; do
  go tool dist list | grep -Fxq -- "$target" || fail "Go cannot build for $target. Give OS/ARCH from: go tool dist list"
  case $target in
    windows/*) command -v zip >/dev/null || fail "Install zip, which packs the archives for Windows." ;;
  esac
done

# The builder's account means nothing where an archive is unpacked.
pack_tar() {
  if tar --version | grep -q GNU; then
    tar --owner=0 --group=0 --numeric-owner -czf "$@"
  else
    COPYFILE_DISABLE=1 tar --uid 0 --gid 0 --numeric-owner --no-xattrs -czf "$@"
  fi
}

sha256() {
  if command -v sha256sum >/dev/null; then sha256sum "$@"; else shasum -a 256 "$@"; fi
}

# An archive has no source, so its Dockerfile takes the binary beside it into the usual last stage.
dockerfile_for_binary() {
  cat <<'END'
# Any image with a shell and CA certificates will do.
ARG BUILDER=alpine:3

FROM ${BUILDER} AS build
COPY impatience THIRD-PARTY-NOTICES.txt /out/
COPY LICENSE /src/
RUN mkdir /out/data /out/backups

END
  sed -n '/^FROM scratch/,$p' Dockerfile
}

# archive OS/ARCH
archive() (
  export CGO_ENABLED=0 GOOS="${1%/*}" GOARCH="${1#*/}"
  name=impatience-$version-$GOOS-$GOARCH
  mkdir "dist/$name"
  go build -trimpath -ldflags="-s -w -X main.release=$version" -o "dist/$name/" ./cmd/impatience
  scripts/notices.sh >"dist/$name/THIRD-PARTY-NOTICES.txt"
  # The README links to the manual.
  cp -R LICENSE README.md docs "dist/$name"
  # By name, since deploy/.env may hold secrets.
  mkdir "dist/$name/deploy"
  cp deploy/impatience.service deploy/impatience.env deploy/compose.yaml "dist/$name/deploy"
  if [ "$GOOS" = linux ]; then dockerfile_for_binary >"dist/$name/Dockerfile"; fi
  cd dist
  if [ "$GOOS" = windows ]; then zip -qrX "$name.zip" "$name"; else pack_tar "$name.tar.gz" "$name"; fi
  rm -r "$name"
)

rm -rf dist
mkdir dist
for target; do
  echo "Building $version for $target"
  archive "$target"
done
cd dist
sha256 impatience-* >SHA256SUMS
cat SHA256SUMS
