"""What the trainer remembers, and what it makes of that."""

import json

import pytest
from playwright.sync_api import expect

from houseedge._web import listening
from tests.web.browsing import downloaded, field, press, problem_beside, shows, upload

pytestmark = pytest.mark.slow

KEY = "houseedge-trainer"
RULES = "INF S17 DOA DAS SP1 NS PEEK 3:2"
TRAINER = "/#/bj/trainer?rules=INF+SP1"
FIRST_VERSION = {"game": "blackjack", "table": RULES, "spot": "16 v 7", "hands": 4, "mistakes": 2}
FIRST_VERSION |= {"cost": 0.14, "recent": 0.05, "missed": ["T 6", "9 4 3"]}
RECORD = FIRST_VERSION | {"source": "laptop", "at": 5, "missed": ["T 6 v 7"]}


def first_history(*records):
    return json.dumps({"format": KEY, "version": 1, "records": records})


def history(*records, **changes):
    return json.dumps({"format": KEY, "version": 2, "records": records, "stretches": []} | changes)


def stored(page):
    return json.loads(page.evaluate(f"localStorage.getItem('{KEY}')"))


def open_with(page, text):
    page.goto("/docs")
    page.evaluate("([key, text]) => localStorage.setItem(key, text)", [KEY, text])
    page.goto(TRAINER)


def bring_in(page, text):
    upload(page, "Import", (f"{len(text)}.json", text.encode()))


def decide(page):
    page.locator("[data-choice]:enabled").first.click()


def test_a_history_of_version_1_opens_whole_and_is_known_again_when_imported(page):
    poker = FIRST_VERSION | {"game": "videopoker", "table": "jacks-9-6", "spot": "low pair"}
    poker["missed"] = ["2h 2d 5c 8s Tc"]
    open_with(page, first_history(FIRST_VERSION, poker))
    shows(page, "Decisions 4", "Right 50%", "0.1400", "16 v 7 2 of 4", within=".record")
    decide(page)
    shows(page, "Decisions 5", within=".record")
    bring_in(page, "\ufeff" + first_history(poker, FIRST_VERSION))
    shows(page, "Added 0 decisions. The other 8 in the file were here already.", within=".record")
    kept = [record for record in stored(page)["records"] if record["source"].startswith("v1")]
    assert [record["missed"] for record in kept] == [["T 6 v 7", "9 4 3 v 7"], poker["missed"]]
    assert all(record[name] == FIRST_VERSION[name] for record in kept for name in ("hands", "cost", "recent"))


def test_an_import_loses_nothing_and_a_second_adds_nothing(page):
    open_with(page, first_history(FIRST_VERSION))
    for text, words in [
        (first_history(FIRST_VERSION | {"hands": 3}), "Added 3 decisions."),
        (history(RECORD), "Added 4 decisions."),
        (history(RECORD | {"hands": 9}) + " ", "Added 5 decisions. The other 4"),  # The same browser's, later.
        (history(RECORD), "Added 0 decisions."),
    ]:
        bring_in(page, text)
        shows(page, words, within=".record")
    shows(page, "Decisions 16", "16 v 7 6 of 16", within=".record")
    exported = downloaded(page, "Export").decode()
    page.once("dialog", lambda dialog: dialog.accept())
    press(page, "Clear")
    assert stored(page)["records"] == []
    bring_in(page, exported)
    shows(page, "Decisions 16", within=".record")


def test_a_bad_import_changes_nothing(page):
    open_with(page, history(RECORD))
    longer = RECORD | {"hands": 9}
    for text, words in [
        (history(longer)[:-5], "not JSON"),
        ("null", "not a history"),
        (history(longer, version=3), "version 3, from a newer"),
        (history(records={}), "list"),
        (history(longer, None), "Record 2 has no sound “game”"),
        (history(longer | {"mistakes": 10}), "“mistakes”"),
        (history(longer | {"cost": -1}), "“cost”"),
        (history(longer | {"missed": ["<b>"]}), "“missed”"),
        (first_history(FIRST_VERSION | {"game": "videopoker", "missed": ["2h 3h 4h 5h 2h"]}), "“missed”"),
        (" " * 20_000_001, "larger than the limit"),
    ]:
        bring_in(page, text)
        expect(problem_beside(page, "Import")).to_contain_text(f"{len(text)}.json")
        expect(problem_beside(page, "Import")).to_contain_text(words)
    assert stored(page)["records"] == [RECORD]


def test_a_history_from_a_newer_version_is_never_overwritten(page):
    newer = history(RECORD, version=3)
    open_with(page, newer)
    decide(page)
    shows(page, "Decisions 1", "new hands are not saved", within=".record")
    assert stored(page) == json.loads(newer)
    assert downloaded(page, "Export the unread history").decode() == newer


def test_progress_and_the_hourly_cost_of_what_still_goes_wrong(page, client):
    day = 86_400_000
    place = {"source": "laptop", "game": "blackjack", "table": RULES, "hands": 25, "cost": 1}
    stretches = [place | {"at": number * day, "mistakes": wrong} for number, wrong in enumerate([10, 5, 1], 20_000)]
    open_with(page, history(RECORD, stretches=stretches))
    calls = client.get("/api/bj/calls?rules=INF+SP1").json()["calls"]
    (frequency,) = [call["frequency"] for call in calls if (call["row"], call["upcard"]) == ("16", "7")]
    field(page, "Your bet").fill("$1,000")
    field(page, "Rounds an hour").fill("80")
    shows(page, f"mistakes cost {frequency * RECORD['recent'] * 80 * 1000:,.2f} ±", "25 96% 1.000", within=".record")
    heights = [float(point.split(",")[1]) for point in page.locator("polyline").get_attribute("points").split()]
    assert heights[0] > heights[1] > heights[2]


def test_what_costs_most_is_dealt_most_until_it_is_mended(page):
    page.goto("/docs")
    script = """async () => {
        const { spotToReview, weakSpots } = await import("/static/trainer/choosing.js");
        const { EMPTY, spotsAt, withDecision } = await import("/static/trainer/history.js");
        let seed = 7;
        const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
        const place = { source: "here", game: "blackjack", table: "t", at: 0 };
        const frequencies = new Map([["dear", 0.01], ["cheap", 0.01], ["rare", 0.001], ["known", 0.1]]);
        const play = (history, [spot, cost]) => withDecision(history, { ...place, spot, right: !cost, cost });
        const history = [["dear", 0.4], ["cheap", 0.1], ["rare", 0.4], ["known", 0]].reduce(play, EMPTY);
        const spots = spotsAt(history, place);
        const counts = {};
        for (let deal = 0; deal < 20000; deal += 1) {
            const spot = spotToReview(spots, frequencies, null, random)?.spot ?? "fresh";
            counts[spot] = (counts[spot] ?? 0) + 1;
        }
        const repeats = Array.from({ length: 200 }, () => spotToReview(spots, frequencies, "dear", random)?.spot);
        const mended = spotsAt(Array(6).fill(["dear", 0]).reduce(play, history), place);
        return [counts, repeats.includes("dear"), weakSpots(mended, frequencies).map(({ spot }) => spot)];
    }"""
    counts, repeated, still_weak = page.evaluate(script)
    shares = {"fresh": 0.5, "dear": 0.5 * 40 / 54, "cheap": 0.5 * 10 / 54, "rare": 0.5 * 4 / 54}
    # Four standard errors of a share of 20,000 deals are at most 0.015.
    assert {spot: count / 20_000 for spot, count in counts.items()} == pytest.approx(shares, abs=0.015)
    assert not repeated
    assert still_weak == ["cheap", "rare"]


def test_the_history_is_there_at_the_next_start_though_the_usual_port_is_held(
    browser, server_on_its_usual_port, monkeypatch
):
    with listening.listen("localhost", 0, public=False) as held, browser.new_context() as context:
        with listening.listen("localhost", 0, public=False) as spare:
            monkeypatch.setattr(listening, "PORTS", (held.getsockname()[1], spare.getsockname()[1]))
        for decisions in (1, 2):
            with server_on_its_usual_port() as client, context.new_page() as page:
                page.goto(str(client.base_url.join(TRAINER)))
                decide(page)
                shows(page, f"Decisions {decisions}", within=".record")
