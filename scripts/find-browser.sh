#!/bin/sh
# Prints the path of a browser that the tests drive, or fails if there is none.
# CHROMIUM or FIREFOX, a path or a command's name, overrides the search.
#
# Usage: scripts/find-browser.sh chromium|firefox
set -eu

case $1 in
  chromium)
    chosen=${CHROMIUM:-}
    # The headless shell is the same engine without the browser around it, and costs far less.
    set -- chromium-headless-shell chromium chromium-browser google-chrome google-chrome-stable \
      "/Applications/Chromium.app/Contents/MacOS/Chromium" \
      "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"
    ;;
  firefox)
    chosen=${FIREFOX:-}
    set -- firefox-esr firefox
    ;;
esac
[ -z "$chosen" ] || set -- "$chosen"

for browser; do
  if path=$(command -v "$browser") && [ -f "$path" ] && [ -x "$path" ]; then
    echo "$path"
    exit
  fi
done
exit 1
