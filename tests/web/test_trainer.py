import json

import pytest
from playwright.sync_api import expect

from tests.web.browsing import downloaded, press, problem_beside, shows, upload

RULES = "6D S17 DOA DAS SP4 NS PEEK 3:2"
KEY = "houseedge-trainer"
RECORD = {"game": "blackjack", "table": RULES, "spot": "16 v 7", "hands": 4, "mistakes": 2}
RECORD |= {"cost": 0.14, "recent": 0.05, "missed": ["T 6", "9 4 3"]}
SEEDED = "let seed = 7; Math.random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;"


def history(*records, **changes):
    return json.dumps({"format": KEY, "version": 1, "records": records} | changes)


def stored(page):
    return json.loads(page.evaluate(f"localStorage.getItem('{KEY}')"))


def dealt(page):
    return page.locator(".felt:not([inert]) [data-cards]")


@pytest.fixture(autouse=True)
def seeded(page):
    page.add_init_script(SEEDED)


def test_blackjack_mistakes_are_priced_exactly(page, client):
    page.goto("/#/bj/trainer")
    total = 0
    for turn in range(8):
        hand = {name: dealt(page).get_attribute(f"data-{name}") for name in ("cards", "upcard")}
        values = client.get("/api/bj/hand", params=hand | {"chances": False}).json()["values"]
        assert set(page.locator(".felt button:enabled").evaluate_all("all => all.map(b => b.dataset.action)")) == set(
            values
        )
        best, worst = max(values, key=values.get), min(values, key=values.get)
        if turn % 2:
            page.locator(f"[data-action={best}]").click()
            shows(page, "Right.", within=".verdict")
        else:
            page.keyboard.press({"split": "p"}.get(worst, worst[0]))
            shows(page, "Wrong.", f"is to {best}", f"costs {values[best] - values[worst]:.6f} bets", within=".verdict")
            total += values[best] - values[worst]
        page.keyboard.press("h")  # A second answer must not count.
        page.keyboard.press("Enter")
    page.reload()
    shows(page, "Hands 8", "Right 50%", f"mistakes {total:.4f}", "What costs you most", within=".record")
    assert sum(record["cost"] for record in stored(page)["records"]) == pytest.approx(total)


def test_the_charts_play_is_not_marked_wrong_where_exact_cards_overrule_it(page, client):
    page.goto("/#/bj/trainer")
    values = client.get("/api/bj/hand?cards=T,2&upcard=4").json()["values"]
    script = """async () => {
        const { drill } = await import("/static/blackjack/drill.js");
        const table = await drill.prepare({});
        Math.random = () => 0.3;
        const hand = await drill.deal(table, { spot: "12 v 4", missed: ["T 2"] });
        const said = [];
        for (const key of "shd") drill.lay(hand, ({ cost, words }) => said.push([cost, words])).press(key);
        return said;
    }"""
    expect(dealt(page)).to_be_visible()
    stand, hit, double = page.evaluate(script)
    assert (stand[0], hit[0], double[0]) == (0, 0, values["hit"] - values["double"])
    assert f"hit is better by {values['hit'] - values['stand']:.6f}" in stand[1]
    assert "these exact cards overrule it" in hit[1]


def test_video_poker_by_keys_and_taps(page, client):
    page.goto("/#/vp/trainer?game=FPDW")
    for turn in range(4):
        holds = client.get("/api/vp/hand", params={"hand": dealt(page).get_attribute("data-cards"), "game": "FPDW"})
        hold = holds.json()["holds"][0 if turn % 2 else -1]
        for place in (place for place in range(5) if hold["mask"] >> place & 1):
            page.locator(".holdable").nth(place).click() if turn < 2 else page.keyboard.press(str(place + 1))
        page.get_by_role("button", name="Draw").click() if turn < 2 else page.keyboard.press("Enter")
        shows(page, "Right." if turn % 2 else f"Yours costs {hold['cost']:.6f} bets", within=".verdict")
        page.keyboard.press("Enter")
    shows(page, "Hands 4", "Right 50%", "What costs you most", within=".record")
    page.reload()
    shows(page, "Hands 4", within=".record")


def test_what_costs_most_is_dealt_most_until_it_is_mended(page):
    page.goto("/docs")
    script = """async () => {
        const { spotToReview, weakSpots } = await import("/static/trainer/choosing.js");
        const { withHand } = await import("/static/trainer/history.js");
        const frequencies = new Map([["dear", 0.01], ["cheap", 0.01], ["rare", 0.001], ["known", 0.1]]);
        const play = (records, [spot, cost]) => withHand(records, { game: "g", table: "t", spot, cards: "T 6", cost });
        let records = [["dear", 0.4], ["cheap", 0.1], ["rare", 0.4], ["known", 0]].reduce(play, []);
        const counts = {};
        for (let deal = 0; deal < 20000; deal += 1) {
            const spot = spotToReview(records, frequencies, null)?.spot ?? "fresh";
            counts[spot] = (counts[spot] ?? 0) + 1;
        }
        const repeats = Array.from({ length: 200 }, () => spotToReview(records, frequencies, "dear")?.spot);
        records = Array(6).fill(["dear", 0]).reduce(play, records);
        return [counts, repeats.includes("dear"), weakSpots(records, frequencies).map(({ spot }) => spot)];
    }"""
    counts, repeated, still_weak = page.evaluate(script)
    shares = {"fresh": 0.5, "dear": 0.5 * 40 / 54, "cheap": 0.5 * 10 / 54, "rare": 0.5 * 4 / 54}
    # Four standard errors of a share of 20,000 deals are at most 0.015.
    assert {spot: count / 20_000 for spot, count in counts.items()} == pytest.approx(shares, abs=0.015)
    assert not repeated
    assert still_weak == ["cheap", "rare"]


def test_an_imported_weak_spot_comes_back_and_the_history_exports(page):
    page.goto("/#/bj/trainer")
    for _ in range(2):
        upload(page, "Import", ("mine.json", b"\xef\xbb\xbf" + history(RECORD).encode()))
        shows(page, "Imported a history of 4 hands", "Hands 4", "16 v 7 2 of 4", within=".record")
    assert json.loads(downloaded(page, "Export")) == json.loads(history(RECORD))
    page.evaluate("() => { Math.random = () => 0.01 }")  # A draw that means going over a weak spot.
    page.keyboard.press("s")
    page.keyboard.press("Enter")
    expect(dealt(page)).to_have_attribute("data-cards", "T 6")
    expect(dealt(page)).to_have_attribute("data-upcard", "7")
    page.once("dialog", lambda dialog: dialog.accept())
    press(page, "Clear")
    assert stored(page)["records"] == []


def test_a_bad_import_changes_nothing(page):
    page.goto("/#/bj/trainer")
    upload(page, "Import", ("good.json", history(RECORD).encode()))
    shows(page, "Hands 4", within=".record")
    longer = RECORD | {"hands": 9}
    for text, words in [
        (history(longer)[:-5], "not JSON"),
        ("null", "not a history"),
        (history(longer, version=2), "version 2, from a newer"),
        (history(records={}), "list"),
        (history(longer, None), "Record 2 has no sound “game”"),
        (history(longer | {"mistakes": 10}), "“mistakes”"),
        (history(longer | {"cost": -1}), "“cost”"),
        (history(longer | {"missed": ["<b>"]}), "“missed”"),
        (history(longer | {"game": "videopoker", "missed": ["2h 3h 4h 5h 2h"]}) + " ", "“missed”"),
        (" " * 5_000_001, "larger than the limit"),
    ]:
        name = f"{len(text)}.json"
        upload(page, "Import", (name, text.encode()))
        expect(problem_beside(page, "Import")).to_contain_text(name)
        assert words in problem_beside(page, "Import").inner_text()
    assert stored(page)["records"] == [RECORD]


def test_a_history_from_a_newer_version_is_never_overwritten(page):
    newer = history(RECORD, version=2)
    page.goto("/docs")
    page.evaluate("([key, text]) => localStorage.setItem(key, text)", [KEY, newer])
    page.goto("/#/bj/trainer")
    expect(dealt(page)).to_be_visible()
    page.keyboard.press("s")
    shows(page, "Hands 1", "new hands are not saved", within=".record")
    assert stored(page) == json.loads(newer)
    assert downloaded(page, "Export the unread history").decode() == newer
