"""What holds for the page as a whole."""

import re

from playwright.sync_api import expect

from tests.web.browsing import field, press, shows, tab


def test_every_view_fits_a_phone_and_labels_its_controls(page):
    page.set_viewport_size({"width": 360, "height": 740})
    for start in ("/#/bj/chart?rules=INF+SP1", "/#/vp/payback"):
        page.goto(start)
        expect(page.locator("#views a").first).to_have_attribute("href", start[1:])
        for name in page.locator("#views a").all_inner_texts():
            tab(page, name)
            expect(page.locator(".keep, .empty, .felt .hand").first).to_be_visible()
            assert page.evaluate("document.documentElement.scrollWidth") == 360, name
            unlabelled = "all => all.filter(each => !each.labels.length).length"
            assert page.locator("input:not([type=file]), select, textarea").evaluate_all(unlabelled) == 0, name


def test_the_address_holds_the_state(page):
    page.goto("/#/bj/dealer?rules=2D+ENHC")
    shows(page, "2D S17", "Blackjack")
    page.get_by_role("link", name="Video poker").click()
    field(page, "Or type a name or pays").fill("NSUD")
    shows(page, "Not So Ugly")
    assert page.url.endswith("#/vp/payback?game=NSUD")
    page.get_by_role("link", name="Blackjack").click()
    expect(field(page, "Rules")).to_have_value("2D ENHC")
    page.go_back()
    shows(page, "Not So Ugly")
    page.goto("/#/no/such?rules=4D&%zz")
    shows(page, "4D S17", "Hard totals")


def test_a_link_followed_just_after_typing_wins_and_carries_what_was_typed(page):
    page.goto("/")
    script = """(box) => {
        const later = [];
        window.setTimeout = (work) => later.push(work);
        box.value = "2D";
        box.dispatchEvent(new Event("input", { bubbles: true }));
        document.querySelector('#views a[href^="#/bj/dealer"]').click();
        later.shift()();
    }"""
    field(page, "Rules").evaluate(script)
    shows(page, "2D S17", "Upcard 17")
    assert page.url.endswith("#/bj/dealer?rules=2D")


def test_light_and_dark(page):
    def brightness():
        return sum(map(int, re.findall(r"\d+", page.evaluate("getComputedStyle(document.body).backgroundColor"))))

    page.emulate_media(color_scheme="dark")
    page.goto("/")
    assert brightness() < 150
    press(page, "Use the light theme")
    page.reload()
    assert brightness() > 600


def test_a_lost_server_is_reported_and_can_be_tried_again(page):
    page.route("**/api/**", lambda route: route.abort())
    page.goto("/#/bj/dealer")
    expect(page.locator(".status")).to_contain_text("The server does not answer")
    page.unroute("**/api/**")
    press(page, "Try again")
    shows(page, "Upcard 17")


def test_the_apis_manual_works_offline(page):
    page.goto("/api/")
    route = page.locator(".route", has_text="GET /api/vp/hand")
    route.locator("summary").click()
    expect(route).to_contain_text("The five cards dealt")
    route.get_by_role("button", name="Send").click()
    expect(route.locator("pre")).to_contain_text('"ev_fraction": "4452/5405"')
