import re
from pathlib import Path

from playwright.sync_api import expect

from tests.web.browsing import downloaded, field, pages_of, press, problem_beside, shows, tab, upload

DATA = Path(__file__).parents[1] / "data"


def test_is_the_machine_lying(page):
    page.goto("/")
    page.get_by_role("link", name="Video poker").click()
    shows(page, "99.543904%", "cannot be beaten", "20.6275%", "low pair 733,140")
    tab(page, "Hand")
    press(page, "Clear")
    for card in ("2h", "2d", "5c", "8s", "Tc"):
        page.locator(f'[data-card="{card}"]').click()
    shows(page, "4452/5405 = 0.823682", "28.7142%", "four of a kind 25 45", "nothing 0 11,559", "all draws 16,215")
    hand = page.locator(".hand")
    hand.get_by_role("button", name="2 of hearts").click()
    shows(page, "Wrong: to hold 2h")
    hand.get_by_role("button", name="2 of diamonds").click()
    shows(page, "A machine that hints so is honest")
    field(page, "Show all 32 holds").check()
    page.wait_for_url(re.compile("all=1"))
    page.reload()
    expect(page.get_by_label("All 32 holds", exact=True).locator("tbody tr")).to_have_count(32)
    expect(hand.locator("[aria-pressed=true]")).to_have_count(2)
    field(page, "Cards dealt").last.fill("10♥ jh QH kh 3c")
    expect(problem_beside(page, "Hint to check")).to_contain_text("2h is not in the hand")
    field(page, "Hint to check").fill("")
    shows(page, "Best: hold Th Jh Qh Kh")
    expect(page.locator(".deck [aria-pressed=true]")).to_have_count(5)


def test_editing_the_pay_table(page):
    page.goto("/#/vp/payback")
    field(page, "Full house").fill("8")
    field(page, "Flush").fill("5")
    shows(page, "Jacks or Better 8/5", "97.2984")
    expect(field(page, "Game")).to_have_value("jacks-8-5")
    expect(field(page, "Flush")).to_be_focused()
    field(page, "Flush").fill("-1")
    expect(problem_beside(page, "Edit the pay table")).to_contain_text("-1")
    field(page, "Flush").fill("12")
    shows(page, "(custom)", "This game can be beaten")
    expect(problem_beside(page, "Edit the pay table")).to_be_empty()
    page.reload()
    expect(field(page, "Flush")).to_have_value("12")

    field(page, "Game").select_option("joker-kings-20-7-5")
    shows(page, "100.6463%", within=".headline")
    expect(field(page, "Five of a kind")).to_have_value("200")
    tab(page, "Hand")
    page.get_by_role("button", name="joker").click()
    shows(page, "Pick 4 more")


def test_a_pay_table_from_a_file_or_the_list(page, answered):
    page.goto("/#/vp/games")
    page.get_by_role("link", name="Double Bonus 10/7/5").click()
    shows(page, "Double Bonus 10/7/5", "100.1725")
    path = DATA / "videopoker_deuces.csv"
    upload(page, "Upload a pay table", (path.name, path.read_bytes()))
    shows(page, answered("vp", "payback", path)["payback_fraction"])
    odd = b'{"name": "<i>Mine</i>", "lines": [{"name": "<u>x</u>", "kind": "pair", "pays": 1}]}'
    upload(page, "Upload a pay table", ("odd.json", odd))
    shows(page, "Game <i>Mine</i>", "<u>x</u> pair")
    field(page, "<u>x</u>").fill("2")
    shows(page, "Game <i>Mine</i>", "<u>x</u> pair 2")
    upload(page, "Upload a pay table", ("empty.csv", b""))
    expect(problem_beside(page, "Upload a pay table")).to_contain_text("is empty")


def test_a_strategy_card_is_made_printed_and_edited(page, client):
    page.goto("/#/vp/card")
    shows(page, "at most 20 lines")
    (printed,) = pages_of(page.pdf(format="Letter"))
    assert "How to read it" in printed
    assert "Payback by length" not in printed
    field(page, "Most lines").fill("8")
    card = client.get("/api/vp/card?lines=8").json()
    shows(page, f"This card returns {card['payback']:.4%}")
    assert downloaded(page, "Text").decode() == card["text"]
    press(page, "Edit by hand")
    shows(page, "read from your card", f"This card returns {card['payback']:.4%}")
    field(page, "Your card").fill(card["text"] + "\n9. Whatever feels lucky")
    expect(problem_beside(page, "Your card")).to_contain_text("line")


def test_risk_and_audit(page, client):
    page.goto("/#/vp/visits?visits=5&years=2")
    field(page, "Cashback, %").fill("lots")
    expect(problem_beside(page, "Cashback, %")).to_contain_text("percentage")
    field(page, "Cashback, %").fill("0.7%")
    field(page, "Bankroll, in money").fill("1,000")
    expected = client.get("/api/vp/visits?visits=5&rebate=0.007&bankroll=1000").json()
    shows(page, "You have the edge", f"For ever {expected['ruin_for_ever']:.2%}", "Simulated years")
    expect(page.locator(".plot polygon")).to_have_count(2)
    field(page, "Years to simulate").fill("")
    expect(page.get_by_label("Simulated years")).to_have_count(0)
    tab(page, "Audit")
    upload(page, "Upload a log", ("log.csv", b"deal,hold\n2h 2d 5c 8s Tc,2h 2d\nAh Kh Qh Jh 2c,2c\n"))
    shows(page, "log.csv", "Ah Kh Qh Jh 2c")
