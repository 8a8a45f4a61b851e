"""The manual holds together. test_manual.py runs its code."""

import re

from manual import FENCED, README, ROOT, blocks, users_pages

PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("[es]*/README.md")]


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.+)", FENCED.sub("", page.read_text()))
    return [re.sub(r"[^\w -]", "", text).replace(" ", "-").lower() for text in headings]


def test_every_link_has_its_target():
    links = [
        (page, page.parent / path if path else page, anchor)
        for page in PAGES
        for path, anchor in re.findall(r"]\(([\w./-]*)#?([\w-]*)\)", page.read_text())
    ]
    assert len(links) > len(PAGES)
    assert not [
        f"{page.name}: {target.name}#{anchor}"
        for page, target, anchor in links
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]


def test_every_page_is_for_users_or_for_contributors():
    contributing = (ROOT / "CONTRIBUTING.md").read_text()
    for page in ROOT.glob("docs/*.md"):
        is_listed = re.search(rf"(?m)^\| \[.*]\(docs/{page.name}\)", contributing)
        assert (page in users_pages()) != bool(is_listed), page.name


def test_the_users_pages_have_only_code_that_a_test_runs():
    pages = [README, *users_pages()]
    kinds = {kind for page in pages for kind, _ in FENCED.findall(page.read_text())}
    assert kinds == {"python", "sh", "java", "xml", "text"}


def test_the_maven_dependency_is_the_one_that_the_suite_maven_builds_with():
    pom = "".join((ROOT / "tests/release/project/pom.xml").read_text().split())
    version = re.search(r'(?m)^version = "(.+)"', (ROOT / "Cargo.toml").read_text())[1]
    (shown,) = [code for page in users_pages() for code in blocks(page, "xml")]
    assert "".join(shown.split()) in re.sub(r"\$\{ferroblas.*?}", version, pom)
