"""How the tests in a browser find and work the controls."""

import re

from playwright.sync_api import expect


def button(within, name):
    return within.get_by_role("button", name=name, exact=isinstance(name, str))


def row(page, name):
    return page.get_by_role("listitem", name=name, exact=True)


def aim(page, actor, target, thing=None):
    expect(page.get_by_role("region", name="Turn").get_by_role("heading")).to_contain_text(actor)
    if thing:
        page.get_by_role("group", name="With").get_by_role("button", name=thing).click()
    page.get_by_role("group", name="Target").get_by_role("button", name=target).click()


def square(page, x, y):
    """Where on the screen the middle of a square is."""
    script = "(svg, [x, y]) => new DOMPoint(x + .5, y + .5).matrixTransform(svg.getScreenCTM()).toJSON()"
    point = page.get_by_role("application").locator("svg").evaluate(script, [x, y])
    return point["x"], point["y"]


def fill_in(page, *values):
    for number, value in enumerate(values, 1):
        page.keyboard.type(value)
        page.keyboard.press("Tab" if number < len(values) else "Enter")


def field(within, label):
    return within.get_by_label(label, exact=True)


def sheet(page, name):
    return page.get_by_role("group", name=name, exact=True)


def start_from(page, name):
    button(page, re.compile(f"^{name}")).click()


def downloaded(page):
    """The set-up page's encounter, as a file."""
    with page.expect_download() as download:
        button(page, "Download").click()
    return download.value.path()
