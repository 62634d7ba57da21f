#!/bin/sh
# Prints the licences and notices of everything that others wrote in the binary
# for $GOOS and $GOARCH. It fails if a module has no licence to show.
#
# Usage: scripts/notices.sh > THIRD-PARTY-NOTICES.txt
set -eu
cd "$(dirname "$0")/.."
export CGO_ENABLED=0 LC_ALL=C

# section TITLE FILE
section() {
  printf '\n======== %s ========\n\n' "$1"
  cat "$2"
}

# notices_in NAME FOLDER
notices_in() {
  for file in "$2"/LICEN[CS]E* "$2"/COPYING* "$2"/NOTICE* "$2"/PATENTS*; do
    if [ -f "$file" ]; then section "$1: ${file##*/}" "$file"; fi
  done
}

# linked FORMAT describes each package that the binary takes from another module.
linked() {
  go list -deps -f "{{if and .Module (not .Module.Main)}}$1{{end}}" ./cmd/impatience
}

modules=$(linked '{{.Module.Path}}@{{.Module.Version}} {{.Module.Dir}}')
# A package that a module copied from elsewhere has its licence beside it or in a folder above.
packages=$(linked '{{.Module.Path}} {{.ImportPath}} {{.Dir}}')

echo "Impatience includes the following work, each under its own licence."

section "The Fraunces typeface" static/web/fonts/OFL.txt

# Some packagers move Go's licence out of GOROOT. The Go project's modules carry the same text.
go_licence=$(go env GOROOT)/LICENSE
[ -f "$go_licence" ] || go_licence=$(go list -m -f '{{.Dir}}' golang.org/x/sys)/LICENSE
section "Go's runtime and standard library" "$go_licence"

printf '%s\n' "$modules" | sort -u | while read -r module folder; do
  text=$(notices_in "$module" "$folder")
  if [ -z "$text" ]; then
    echo "$module has no licence file in $folder." >&2
    exit 1
  fi
  printf '%s\n' "$text"
done

printf '%s\n' "$packages" | while read -r module package folder; do
  while [ "$package" != "$module" ]; do
    printf '%s %s\n' "$package" "$folder"
    package=${package%/*} folder=${folder%[/\\]*}
  done
done | sort -u | while read -r package folder; do
  notices_in "$package" "$folder"
done
