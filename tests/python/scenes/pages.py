"""Reads our tab of a Spark UI on this machine."""

import html
import os
import re
import subprocess
import urllib.request


def fetch(url):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    return direct.open(url).read().decode()


def open_tab(url, takes_picture=False):
    """In a browser if the test has been given one."""
    chromium = os.environ.get("FERROBLAS_TEST_CHROMIUM")
    if not chromium:
        return fetch(url)
    flags = (
        "--headless --disable-gpu --disable-quic --no-first-run --disable-sync "
        "--disable-background-networking --disable-component-update "
        "--user-data-dir=chromium --window-size=1280,900 --hide-scrollbars"
    )
    command = [chromium, *flags.split(), *["--no-sandbox"] * (os.geteuid() == 0)]
    if takes_picture:
        picture = os.environ["FERROBLAS_TEST_PICTURE"]
        subprocess.run([*command, f"--screenshot={picture}", url], check=True)
    return subprocess.check_output([*command, "--dump-dom", url], text=True)


def fits(page):
    """For each fit, oldest first, the text of all its cells, those that fold out too."""
    table = page[page.index('id="ferroblas-fits"') : page.index("What the words mean")]
    return [
        [
            html.unescape(re.sub("<[^>]*>", " ", cell)).strip()
            for cell in fit.split("</td>")
        ]
        for fit in reversed(table.split('<tbody class="ferroblas-fit">')[1:])
    ]
