#!/bin/sh
# Makes sure that each named tool is usable. One that is absent is installed from
# the system's packages; where that cannot be done, this says what to install.
# A tool that is present but too old is never replaced.
#
# Usage: scripts/setup.sh [go] [cc] [redis] [node] [chromium] [firefox] [webkit] [pebble] [openssl] [nginx] [caddy]
set -eu
cd "$(dirname "$0")/.."

has() { command -v "$1" >/dev/null 2>&1; }

# at_least MAJOR succeeds when standard input begins with that version or a later one.
at_least() {
  major=$(sed -n '1s/^\([0-9][0-9]*\).*/\1/p')
  [ "${major:-0}" -ge "$1" ]
}

present() {
  case $1 in
    go | node | openssl) has "$1" ;;
    cc) has "${CC:-gcc}" || has clang ;;
    redis) has redis-server ;;
    pebble) has pebble && has pebble-challtestsrv ;;
    nginx) has nginx || has /usr/sbin/nginx || has .tools/nginx/usr/sbin/nginx ;;
    caddy) has caddy || has .tools/caddy/usr/bin/caddy ;;
    chromium) [ -n "${CHROMIUM:-}" ] || scripts/find-browser.sh chromium >/dev/null ;;
    firefox) [ -n "${FIREFOX:-}" ] || scripts/find-browser.sh firefox >/dev/null ;;
    webkit) has WebKitWebDriver && has Xvfb ;;
  esac
}

usable() {
  present "$1" || return 1
  case $1 in
    go) go list -m >/dev/null && go env GOVERSION | sed 's/.*go1\.//' | at_least "$go_minor" ;;
    redis) redis-server --version | sed 's/.* v=//' | at_least 7 ;;
    node) has npm && node --version | sed 's/^v//' | at_least 20 ;;
    chromium | firefox) scripts/find-browser.sh "$1" >/dev/null ;;
  esac
}

describe() {
  case $1 in
    go) echo "Go 1.$go_minor or later (https://go.dev/dl/)" ;;
    cc) echo "gcc or clang, for Go's race detector (on macOS: xcode-select --install)" ;;
    redis) echo "redis-server 7.0 or later on PATH; the tests start their own (https://redis.io/downloads/)" ;;
    node) echo "Node.js 20 or later, with npm (https://nodejs.org/en/download)" ;;
    nginx) echo "nginx, to test the documented proxy settings; the tests start their own (https://nginx.org/)" ;;
    caddy) echo "Caddy 2, to test the documented proxy settings; the tests start their own (https://caddyserver.com/)" ;;
    pebble) echo "pebble and pebble-challtestsrv 2.4, the tests' certificate authority (go install github.com/letsencrypt/pebble/v2/cmd/...@v2.4.0)" ;;
    openssl) echo "openssl, to make a certificate for the browser tests" ;;
    chromium) echo "Chromium or Chrome, on PATH or named by CHROMIUM${CHROMIUM:+ (now $CHROMIUM)}" ;;
    firefox) echo "Firefox, on PATH or named by FIREFOX${FIREFOX:+ (now $FIREFOX)}" ;;
    webkit) echo "WebKitGTK's WebKitWebDriver, and Xvfb. They need Linux; elsewhere, run make test-go test-client test-chromium" ;;
  esac
}

# packages TOOL prints what the package manager calls it, if it offers it.
packages() {
  case $manager:$1 in
    apt-get:go) echo golang-go ca-certificates ;;
    apt-get:cc) echo gcc libc6-dev ;;
    apt-get:redis) echo redis-server ;;
    apt-get:chromium)
      if apt-cache show chromium-headless-shell >/dev/null 2>&1; then set -- chromium-headless-shell; fi
      echo "$1" fonts-dejavu-core fonts-noto-color-emoji
      ;;
    apt-get:pebble | ?*:openssl) echo "$1" ;;
    apt-get:firefox) echo firefox-esr ;;
    apt-get:webkit) echo webkit2gtk-driver xvfb ;;
    ?*:nginx | ?*:caddy) echo "$1" ;;
    dnf:go) echo golang ;;
    dnf:redis | brew:redis) echo redis ;;
    pacman:redis) echo valkey ;;
    pacman:go | brew:go | brew:node) echo "$1" ;;
    dnf:cc | pacman:cc) echo gcc ;;
    dnf:chromium | pacman:chromium | dnf:firefox | pacman:firefox) echo "$1" ;;
    apt-get:node | dnf:node | pacman:node) echo nodejs npm ;;
    brew:chromium) echo --cask google-chrome ;;
  esac
}

install_command() {
  case $manager in
    apt-get) echo apt-get install -y -q --no-install-recommends "$@" ;;
    dnf) echo dnf install -y "$@" ;;
    pacman) echo pacman -S --needed --noconfirm "$@" ;;
    brew) echo brew install "$@" ;;
  esac
}

# privileged runs a command with the rights that the package manager needs. It
# lets sudo ask for a password only when someone is there to type it.
privileged() {
  if [ "$manager" = brew ] || [ "$(id -u)" = 0 ]; then
    DEBIAN_FRONTEND=noninteractive "$@"
  elif has sudo && { [ -t 0 ] || sudo -n true 2>/dev/null; }; then
    sudo env DEBIAN_FRONTEND=noninteractive "$@"
  else
    return 1
  fi
}

# apt_is_too_old TOOL spares a long install that would not help: Debian 12 and
# Ubuntu 24.04 package Node.js 18, and Go before 1.21 cannot fetch a newer Go.
apt_is_too_old() {
  case $1 in
    go) set -- golang-go 2:1.21~ ;;
    node) set -- nodejs 20 ;;
    redis) set -- redis-server 5:7 ;;
    *) return 1 ;;
  esac
  candidate=$(LC_ALL=C apt-cache policy "$1" | sed -n 's/^ *Candidate: \([0-9]\)/\1/p')
  [ -n "$candidate" ] && dpkg --compare-versions "$candidate" lt "$2"
}

# unpack PACKAGE PROGRAM ARGUMENT... takes a program out of its package and tries it,
# since installing that would also start a web server on port 80.
unpack() (
  mkdir -p ".tools/$1" && cd ".tools/$1" && apt-get download -q "$1" && dpkg-deb -x "$1"_*.deb . && shift && "$@"
)

# install TOOL leaves in $attempt the command that a person could run instead.
install() {
  names=$(packages "$1")
  [ -n "$names" ] || return 0
  if [ "$manager" = apt-get ]; then
    # A failed update is survivable: the lists at hand may still serve.
    [ -n "$updated" ] || privileged apt-get update -q || true
    updated=yes
    if apt_is_too_old "$1"; then return 0; fi
    if [ "$1" = nginx ] && unpack nginx usr/sbin/nginx -v; then return 0; fi
    if [ "$1" = caddy ] && unpack caddy usr/bin/caddy version; then return 0; fi
  fi
  attempt=$(install_command "$names")
  echo "Installing $1: $attempt"
  # shellcheck disable=SC2086 # The command is split into words on purpose.
  if privileged $attempt; then attempt=; fi
}

go_minor=$(sed -n 's/^go 1\.\([0-9]*\).*/\1/p' go.mod)
manager='' updated='' missing=''
for name in apt-get dnf pacman brew; do
  if has "$name"; then manager=$name && break; fi
done
[ "$manager" = brew ] && sudo='' || sudo='sudo '

for tool; do
  if [ -z "$(describe "$tool")" ]; then
    echo "Unknown tool: $tool. Choose from go, cc, redis, node, chromium, firefox, webkit, pebble, openssl, nginx and caddy." >&2
    exit 2
  fi
  attempt=
  present "$tool" || install "$tool"
  usable "$tool" || missing="$missing
  - $(describe "$tool")${attempt:+
      $sudo$attempt}"
done

if [ -n "$missing" ]; then
  echo "Install the following, then run this again:$missing" >&2
  exit 1
fi
