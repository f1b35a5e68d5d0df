"""Save's two questions, in a real browser."""

import errno
import os

import pytest
from playwright.sync_api import expect

import decklab
from tests.studio.test_page import button
from tests.studio.test_page import faults as faults
from tests.studio.test_page import visit as visit
from tests.studio.test_saving import fail, with_formulas

pytestmark = pytest.mark.slow


def test_the_page_asks_before_a_formula_is_replaced(serve, visit):
    file = with_formulas()
    before, page = file.read_bytes(), visit(serve(file), "cards")
    page.locator(".face", has_text="Imp").click()
    page.get_by_label("Attack", exact=True).fill("6")
    expect(page.get_by_label("Defense", exact=True)).to_have_value("7")
    page.get_by_label("Defense", exact=True).fill("9")
    button(page, "Save").click()
    expect(page.get_by_role("dialog")).to_contain_text(
        "Imp's defense, in D2, is the formula =C2+1."
    )
    button(page, "Cancel").click()
    assert file.read_bytes() == before
    page.keyboard.press("Control+s")
    expect(page.locator(".editor")).to_contain_text("Save asks first")
    button(page, "Save anyway").click()
    expect(page.get_by_text("No unsaved edits")).to_be_visible()
    expect(page.locator(".editor")).not_to_contain_text("Save asks first")
    assert decklab.load_pool(file).card("Imp").stat("defense") == 9


def test_the_page_offers_another_place(serve, visit, mine, home, monkeypatch):
    studio = serve(mine)
    studio.edit("Ash Hound", attack="6")
    fail(monkeypatch, os, "mkdir", mine, range(99), errno.EROFS)
    page = visit(studio, "cards")
    button(page, "Save").click()
    place = page.get_by_label("Folder for the copy")
    expect(place).to_have_value(str(home / "mine-copy"))
    place.fill(str(home))
    button(page, "Save a copy").click()
    expect(page.get_by_role("dialog")).to_contain_text("is in use")
    place.fill(str(home / "elsewhere"))
    button(page, "Save a copy").click()
    expect(page.get_by_text("No unsaved edits")).to_be_visible()
    assert decklab.load_pool(home / "elsewhere").card("Ash Hound").stat("attack") == 6
