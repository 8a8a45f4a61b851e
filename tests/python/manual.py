"""Reads the manual's pages from the checkout."""

import os
import re
from pathlib import Path

ROOT = Path(os.environ["FERROBLAS_TEST_SOURCES"])
README = ROOT / "README.md"
FENCED = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def users_pages():
    """Those in the README's table."""
    names = re.findall(r"(?m)^\| \[.*?]\((docs/\w+\.md)\)", README.read_text())
    return [ROOT / name for name in names]


def blocks(page, language):
    return [code for kind, code in FENCED.findall(page.read_text()) if kind == language]
