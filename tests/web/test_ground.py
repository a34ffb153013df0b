from browsing import button, downloaded, field, sheet, square, start_from
from playwright.sync_api import expect

from affray.encounter.reader import load_encounter


def drag(page, start, end):
    page.get_by_role("application").scroll_into_view_if_needed()
    page.mouse.move(*square(page, *start))
    page.mouse.down()
    page.mouse.move(*square(page, *end))
    page.mouse.up()


def token(page, name):
    return page.locator(f'.token[data-name="{name}"]')


def ground(page):
    encounter = load_encounter(downloaded(page))
    return sorted(encounter.map.walls), {each.name: each.at[:2] for each in encounter.entrants}


def test_walls_and_places_are_drawn_by_pointer_and_keyboard_and_each_stroke_is_undone(serve, visit):
    page = visit(serve().gm_link)
    field(page, "Map").select_option("map")
    expect(token(page, "Foe")).to_be_visible()
    assert ground(page) == ([], {"Hero": (4, 4), "Foe": (9, 4)})
    drag(page, (4, 4), (12, 1))
    button(page, "Wall").click()
    drag(page, (9, 5), (9, 2))
    drawn = [(9, 2), (9, 3), (9, 5)], {"Hero": (12, 1), "Foe": (9, 4)}
    assert ground(page) == drawn

    button(page, "Erase").click()
    drag(page, (9, 2), (9, 2))
    button(page, "Place").click()
    drag(page, (9, 4), (9, 3))  # a wall
    drag(page, (9, 4), (12, 1))  # taken
    page.mouse.move(0, 0)
    for key in ("Enter", "ArrowLeft", "ArrowDown", "Enter"):
        page.get_by_role("application").press(key)
    assert ground(page) == ([(9, 3), (9, 5)], {"Hero": (11, 2), "Foe": (9, 4)})
    for _ in range(2):
        button(page, "Undo").click()
    assert ground(page) == drawn
    button(page, "Clear places").click()
    assert ground(page) == (drawn[0], {"Hero": (4, 4), "Foe": (9, 4)})

    start_from(page, "Crypt")
    expect(token(page, "Skeleton 3")).to_be_visible()
    drag(page, (9, 3), (8, 5))
    expect(token(page, "Skeleton 2")).to_have_attribute("transform", "translate(8.5 6.5)")
    button(page, "Place each Skeleton singly").click()
    expect(token(page, "Skeleton 2")).to_be_visible()
    drag(page, (8, 6), (13, 6))
    assert [ground(page)[1][f"Skeleton {number}"] for number in (1, 2, 3)] == [(8, 5), (13, 6), (8, 4)]


def test_listed_things_show_their_numbers_where_they_are_chosen_and_on_the_sheet(serve, visit):
    page = visit(serve().gm_link)
    field(page, "Rules").select_option("luck-d5")
    hero = sheet(page, "Hero")
    for menu, name, numbers in [
        ("Add gear", "staff", "damage 1, reach 2"),
        ("Add gear", "leather", "armor 1, soft"),
        ("Add trait", "quick strike", "initiative +5"),
    ]:
        field(hero, menu).select_option(label=f"{name}: {numbers}")
        expect(button(hero, f"Edit {name}")).to_contain_text(numbers)
    button(hero, "Edit staff").click()
    field(hero, "Damage").fill("1d4")
    expect(button(hero, "Edit staff")).to_contain_text("damage 1d4, reach 2")
