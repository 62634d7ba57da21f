#!/bin/sh
# Prints the path of the browser that the tests drive, or fails if there is none.
# CHROMIUM, a path or a command's name, overrides the search.
set -eu

if [ -n "${CHROMIUM:-}" ]; then
  set -- "$CHROMIUM"
else
  # The headless shell is the same engine without the browser around it, and costs far less.
  set -- chromium-headless-shell chromium chromium-browser google-chrome google-chrome-stable \
    "/Applications/Chromium.app/Contents/MacOS/Chromium" \
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"
fi

for browser; do
  if path=$(command -v "$browser") && [ -f "$path" ] && [ -x "$path" ]; then
    echo "$path"
    exit
  fi
done
exit 1
