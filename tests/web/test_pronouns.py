from playwright.sync_api import expect


def test_pronouns_that_are_typed_on_the_set_up_page_reach_the_posts(serve, visit):
    server = serve()
    page = visit(server.gm_link)
    page.get_by_role("group", name="Hero").get_by_label("Pronouns").fill("xe/xem/xyr")
    page.get_by_role("button", name="Start the fight").click()
    expect(page.get_by_role("listitem", name="Hero", exact=True)).to_be_visible()
    for command in ("set Hero status down", "set Hero hp 5"):
        server.do(command)
    assert "back on xyr feet" in server.post("post", {}).text
