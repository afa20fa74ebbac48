"""What the browser tests share."""

import io
import re

from playwright.sync_api import expect
from pypdf import PdfReader


def field(page, label):
    return page.get_by_label(label, exact=True).locator("visible=true")


def problem_beside(page, label):
    return page.locator(f'[data-label="{label}"] > .problem').last


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def tab(page, name):
    page.locator("#views").get_by_role("link", name=name, exact=True).click()
    expect(page.locator("#views [aria-current]")).to_have_text(name)


def shows(page, *texts, within=".result"):
    """Wait for an answer that holds all of these. A table's row is its cells with spaces between."""
    for text in texts:
        pattern = re.compile(r"\s+".join(map(re.escape, text.split())))
        expect(page.locator(within).first).to_contain_text(pattern, use_inner_text=True)


def upload(page, button, *files):
    with page.expect_file_chooser() as chooser:
        press(page, button)
    chooser.value.set_files([{"name": name, "mimeType": "", "buffer": data} for name, data in files])


def downloaded(page, button):
    with page.expect_download() as download:
        press(page, button)
    return download.value.path().read_bytes()


def pages_of(pdf):
    return [each.extract_text() for each in PdfReader(io.BytesIO(pdf)).pages]
