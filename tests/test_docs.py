"""The manual's links lead somewhere, and its pictures are today's."""

import re
from pathlib import Path

import pytest
from PIL import Image

from companion.cli import main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *ROOT.glob("docs/**/*.md"), *ROOT.glob("firmware_notes/**/*.md")]


def links(page):
    found = re.findall(r'\]\(([^)\s]+)\)|src="([^"]+)"', page.read_text("utf-8"))
    return [link for link in map("".join, found) if "://" not in link]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def leads_somewhere(page, link):
    file, _, anchor = link.partition("#")
    target = page.parent / file if file else page
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize("page", sorted(PAGES), ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_leads_somewhere(page):
    assert [link for link in links(page) if not leads_somewhere(page, link)] == []


def test_every_picture_of_the_page_is_shown():
    shown = {(page.parent / link).resolve() for page in PAGES for link in links(page)}
    assert set((ROOT / "docs/pictures").resolve().iterdir()) - shown == set()


def test_the_gallery_shows_the_screens_as_they_are(tmp_path):
    def pictures(folder):
        return {file.name: Image.open(file).tobytes() for file in folder.glob("*.png")}

    assert not main(["gallery", str(tmp_path)])
    now, shown = pictures(tmp_path), pictures(ROOT / "docs/screens")
    stale = sorted(name for name in now | shown if now.get(name) != shown.get(name))
    assert now
    assert stale == [], "Run: ./run gallery docs/screens"
