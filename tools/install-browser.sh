#!/bin/sh
# Makes sure that the tests have a Chromium. The argument is the Python that has Playwright.
set -eu

if command -v chromium || command -v chromium-browser; then
    exit 0
fi
# Only on Debian itself: Ubuntu's package is a stub for a snap.
if [ "$(id -u)" = 0 ] && grep -qsx 'ID=debian' /etc/os-release; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
        chromium fonts-dejavu-core fonts-liberation
elif [ "$(id -u)" = 0 ]; then
    "$1" -m playwright install --with-deps chromium
else
    "$1" -m playwright install chromium
fi
