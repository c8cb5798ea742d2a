#!/bin/sh
# Makes sure that the tests have their browsers. The argument is the Python that has Playwright.
set -eu

has() { command -v "$1" > /dev/null; }

# Only on Debian itself: Ubuntu's packages are stubs for snaps.
if [ "$(id -u)" = 0 ] && grep -qsx 'ID=debian' /etc/os-release; then
    has chromium && has firefox-esr && has WebKitWebDriver && has Xvfb && exit 0
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
        chromium firefox-esr webkit2gtk-driver xvfb fonts-dejavu-core fonts-liberation
elif has chromium || has chromium-browser; then
    exit 0
elif [ "$(id -u)" = 0 ]; then
    "$1" -m playwright install --with-deps chromium
else
    "$1" -m playwright install chromium
fi
