"""The map under a finger and a mouse."""

from browsing import button, square
from playwright.sync_api import expect

FIELD = """
rules: opposed-d20
tactic: plain
map: {width: 30, height: 30}
sides:
  Party:
    - {name: Ana, hp: 20, at: [20, 18], initiative: 30, actions: {name: mend, kind: heal, amount: 1}}
    - {name: Bo, hp: 20, at: [21, 19], initiative: 20}
  Guards:
    - {name: Ogre, hp: 12, at: [4, 2], initiative: 10}
"""


def slide(page, *strokes):
    """Each stroke is one finger's first and last point."""
    screen, steps = page.context.new_cdp_session(page), 6
    for step in (*range(steps + 1), *[steps] * 8):  # it rests, so that lifting it flings nothing
        points = [[a + (b - a) * step / steps for a, b in zip(*each, strict=True)] for each in strokes]
        fingers = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(points)]
        screen.send("Input.dispatchTouchEvent", {"type": "touchMove" if step else "touchStart", "touchPoints": fingers})
        page.evaluate("() => new Promise(requestAnimationFrame)")
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def size(page):
    return square(page, 1, 0)[0] - square(page, 0, 0)[0]


def shown(page):
    board = page.get_by_role("application")
    expect(board.locator(".dot").first).to_be_attached()
    board.evaluate("(board) => board.scrollIntoView({block: 'center'})")
    return board


def place_of(server, name):
    return next(each["at"] for each in server.get("fight").json()["fighters"] if each["name"] == name)


def test_on_a_phone_the_map_pans_and_zooms_and_only_a_confirmed_tap_moves(serve, visit, write):
    server = serve(write(FIELD))
    phone = visit(server.link_of("Ana"), phone=True, touch=True)
    board = shown(phone)
    box, (x, y) = board.bounding_box(), square(phone, 20, 18)
    assert size(phone) >= 40
    assert max(abs(box["x"] + box["width"] / 2 - x), abs(box["y"] + box["height"] / 2 - y)) < 10

    top = board.evaluate("(board) => board.scrollTop")
    slide(phone, [(x, y), (x, y - 100)])  # from her own token
    phone.wait_for_function("(top) => document.querySelector('.board').scrollTop > top + 40", arg=top)
    slide(phone, [(x - 100, y), (x - 50, y)], [(x + 100, y), (x + 50, y)])
    phone.wait_for_function("() => document.querySelector('.board svg').clientWidth < 30 * 25")
    assert phone.evaluate("visualViewport.scale") == 1
    button(phone, "Reset the view").tap()

    phone.touchscreen.tap(*square(phone, 19, 17))
    phone.touchscreen.tap(*square(phone, 18, 16))
    confirm = phone.get_by_role("button", name="Move here")
    expect(confirm).to_be_in_viewport()
    assert server.get("fight").json()["version"] == 0
    confirm.tap()
    expect(phone.locator('[data-name="Ana"]')).to_have_attribute("transform", "translate(18.5 16.5)")
    expect(confirm).to_have_count(0)

    phone.set_viewport_size({"width": 390, "height": 500})
    board.evaluate("(board) => (board.scrollIntoView(), (board.scrollTop = 0))")
    page_top = phone.evaluate("scrollY")
    slide(phone, [(200, 150), (200, 290)])
    phone.wait_for_function("(top) => scrollY < top", arg=page_top)


def test_an_arrow_at_the_edge_points_to_each_standing_fighter_who_is_out_of_view(serve, visit, write):
    server = serve(write(FIELD))
    server.do("add Spy to Guards hp 5 at [29, 29] hidden yes")
    phone = visit(server.link_of("Ana"), phone=True, touch=True)
    board = shown(phone)
    arrows = board.locator(".beyond")
    expect(arrows).to_have_text(["Ogre"])
    box, arrow = board.bounding_box(), arrows.bounding_box()
    assert 0 < arrow["x"] + arrow["width"] / 2 - box["x"] < 20
    assert 0 < arrow["y"] + arrow["height"] / 2 - box["y"] < 20
    board.evaluate("(board) => board.scrollTo(0, 0)")
    expect(arrows).to_have_text(["Ana", "Bo"])
    server.do("set Bo hp 0")
    expect(arrows).to_have_text(["Ana"])


def test_a_body_can_be_chosen_and_its_square_moved_to_and_a_mouse_pans_and_zooms(serve, visit, write):
    server = serve(write(FIELD))
    server.do("set Bo hp 0")
    phone = visit(server.link_of("Ana"), phone=True, touch=True)
    shown(phone)
    phone.touchscreen.tap(*square(phone, 21, 19))
    expect(phone.get_by_role("group", name="Target").get_by_role("button", pressed=True)).to_contain_text("Bo")
    phone.get_by_role("button", name="Move here").tap()
    expect(phone.locator('[data-name="Ana"]')).to_have_attribute("transform", "translate(21.5 19.5)")
    phone.close()

    page = visit(server.gm_link)
    expect(page.get_by_role("group", name="Target")).to_be_visible()
    page.mouse.click(*square(page, 21, 19))
    button(page, "Choose Bo").click()
    expect(page.get_by_role("group", name="Target").get_by_role("button", pressed=True)).to_contain_text("Bo")
    server.do("undo")
    board = shown(page)

    def drag(start, end):
        page.mouse.move(*start)
        page.mouse.down()
        page.mouse.move(*end, steps=3)
        page.mouse.up()

    before = size(page)
    button(page, "Zoom in").click()
    board.press("+")
    x, y = square(page, 19, 18)
    page.mouse.move(x, y)
    page.keyboard.down("Control")
    page.mouse.wheel(0, -100)
    page.keyboard.up("Control")
    page.wait_for_function("(was) => document.querySelector('.board svg').clientWidth > 30 * was * 2.2", arg=before)
    drag((x, y), (x, y - 60))  # from a square that she could move to
    assert abs(square(page, 19, 18)[1] - (y - 60)) < 3
    assert place_of(server, "Ana") == [20, 18]
    drag(square(page, 20, 18), square(page, 21, 19))
    expect(page.locator('[data-name="Ana"]')).to_have_attribute("transform", "translate(21.5 19.5)")
