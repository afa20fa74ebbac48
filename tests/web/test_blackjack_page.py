import re

from playwright.sync_api import expect

from tests.web.browsing import downloaded, field, pages_of, press, problem_beside, shows, tab, upload


def cell(page, name):
    return page.locator(f'[data-cell="{name}"]')


def moved(page):
    return page.locator(".moved [data-cell]").evaluate_all("cells => cells.map(cell => cell.dataset.cell)")


def test_one_deck_and_a_year_at_the_table(page):
    page.goto("/")
    field(page, "Rules").fill("1D S17 NDAS SP2")
    shows(page, "1D S17 DOA NDAS SP2", "Three or more cards")
    cell(page, "5,5 v A").click()
    shows(page, "The chart says hit", "Win Push Lose", within=".sheet")
    values = dict(re.findall(r"(hit|double)\s+(\+\S+)", page.locator(".sheet table").inner_text()))
    assert {action: round(float(value), 4) for action, value in values.items()} == {"hit": 0.0906, "double": 0.0551}
    tab(page, "Dealer")
    shows(page, "Upcard 17 18 19 20 21 Bust", "1D S17")
    tab(page, "Values")
    shows(page, "Value if you stand", "Value if you split")
    field(page, "Show").select_option("chances")
    shows(page, "Chance to win if you double", "Chance to lose if you split")
    tab(page, "Strategies")
    shows(page, "+0.000242739")
    tab(page, "Risk")
    field(page, "Strategy").select_option("optimal")
    shows(page, "won 177.73", "lost 178.25", "even 9.02", "win 23.81", "loss 23.37", "visits +4.43", "Staked Share")
    expect(page.get_by_label("Simulated years").locator("tbody tr")).to_have_count(11)
    expect(page.locator(".plot svg")).to_have_count(2)
    assert page.locator(".plot rect").count() > 50
    years = page.get_by_label("Simulated years").inner_text()
    page.reload()
    assert page.get_by_label("Simulated years").inner_text() == years
    field(page, "Years to simulate").fill("")
    expect(page.get_by_label("Simulated years")).to_have_count(0)


def test_the_chart_priced(page):
    page.goto("/#/bj/chart?rules=INF+S17+DAS+SP2")
    expect(cell(page, "A,7 v 6")).to_have_text("Ds")
    expect(cell(page, "A,3 v 5")).to_have_text("D")
    expect(field(page, "Decks")).to_have_value("INF")
    assert moved(page) == []
    field(page, "Soft 17").select_option("H17")
    shows(page, "11 v A (H to D)")
    assert moved(page) == ["11 v A", "A,4 v 4", "A,7 v 2", "A,8 v 6"]
    expect(field(page, "Rules")).to_have_value("INF H17 DAS SP2")
    field(page, "Soft 17").select_option("S17")
    shows(page, "11 v A (D to H)")
    field(page, "Double after split").uncheck()
    shows(page, "7 cells moved")
    assert moved(page) == ["2,2 v 2", "2,2 v 3", "3,3 v 2", "3,3 v 3", "4,4 v 5", "4,4 v 6", "6,6 v 2"]
    field(page, "Rules").fill("INF SP2")
    tab(page, "Close calls")
    shows(page, "16 v T hit -0.539826 stand -0.540430", "12 v 4 stand -0.211063 hit -0.213537", "The chart by margin")
    field(page, "Show every line").check()
    shows(page, "T,T v 6 stand +0.703959 split +0.575590")
    tab(page, "Strategies")
    shows(page, "99.4296%", "97.5792%", "94.3254%", "93.9207%")
    tab(page, "Rule effects")
    shows(page, "ENHC hit 11 v T; 8,8 v T A; A,A v A")
    tab(page, "Compare")
    field(page, "Rules of table B").fill("INF SP2 ENHC")
    shows(page, "11 v T D H", "Table A is better")


def test_moves_in_joined_rows_and_later_cards_light_up(page):
    page.goto("/#/bj/chart?rules=6D+ES")
    expect(cell(page, "7 v A")).to_have_text("Rh")
    field(page, "Surrender").select_option("NS")
    shows(page, "5 v A (Rh to H)")
    assert "8 v A" in moved(page)
    field(page, "Decks").select_option("1D")
    shows(page, "1D S17")
    assert page.get_by_label("Three or more cards").locator(".moved").count() > 0


def test_a_stale_reply_never_overwrites_a_newer_one(page):
    # Aborting is switched off, so that the old reply really does arrive last.
    page.add_init_script("const send = fetch; window.fetch = (url, how) => send(url, { ...how, signal: null });")
    held = []
    page.route(re.compile(r"bj/chart\?rules=1D"), lambda route: held.append(route))
    page.goto("/")
    with page.expect_request(re.compile("rules=1D")):
        field(page, "Rules").fill("1D")
    field(page, "Rules").fill("8D")
    shows(page, "8D S17")
    with page.expect_event("requestfinished", lambda request: "rules=1D" in request.url):
        held[0].continue_()
    page.evaluate("fetch('/api/bj/dealer').then(reply => reply.json())")  # Time for the page to act on it.
    assert "8D S17" in page.locator(".understood").inner_text()
    assert field(page, "Decks").input_value() == "8D"
    assert "0.4325%" in page.locator(".headline").inner_text()


def test_bad_rules_get_a_message_beside_the_field_and_stay_text(page):
    page.goto("/")
    shows(page, "Hard totals")
    field(page, "Rules").fill("6D <b>")
    expect(problem_beside(page, "Rules")).to_contain_text("'<B>' is not a rule")
    expect(field(page, "Rules")).to_have_attribute("aria-invalid", "true")
    expect(page.locator(".result[inert]")).to_have_count(1)
    field(page, "Rules").fill("6D")
    expect(problem_beside(page, "Rules")).to_be_empty()
    expect(page.locator(".result[inert]")).to_have_count(0)


def test_the_chart_by_keyboard_and_on_paper(page):
    page.goto("/#/bj/chart?rules=6D+H17+ES+CHARLIE5")
    shows(page, "Hard totals")
    page.keyboard.press("Tab")
    for key in ("Enter", "Tab", "Tab", "ArrowDown", "ArrowRight", "Enter"):  # Skip, past the hard totals, and in.
        page.keyboard.press(key)
    shows(page, "A,3 against 3", "runner-up costs", within=".sheet")
    assert page.url.endswith("cell=A,3+v+3")
    for paper in ("A4", "Letter"):
        (printed,) = pages_of(page.pdf(format=paper))
        assert "Three or more cards" in printed
        assert "runner-up" not in printed
    page.keyboard.press("Escape")
    expect(page.locator(".sheet")).to_be_hidden()
    expect(cell(page, "A,3 v 3")).to_be_focused()
    (saved,) = pages_of(downloaded(page, "PDF"))
    assert "CHARLIE5" in saved


def test_the_hand_calculator(page, client):
    page.goto("/#/bj/hand?rules=1D")
    for label, keys in (("Your cards", ["Clear", "T", "6"]), ("Dealer’s card", "T"), ("Cards already seen", "55")):
        for key in keys:
            page.get_by_role("group", name=label).get_by_role("button", name=key, exact=True).click()
    expected = client.get("/api/bj/hand?cards=T,6&upcard=T&rules=1D&seen=5,5").json()
    shows(page, "after 2 seen", f"Stand. It is worth {expected['values']['stand']:+.6f}")
    field(page, "Cards already seen").fill("5 5 5 5 5")
    expect(problem_beside(page, "Cards already seen")).to_contain_text("5")


def test_your_own_chart(page, client):
    page.goto("/#/bj/price?rules=INF+SP1")
    press(page, "Start from basic strategy")
    shows(page, "plays every hand as basic strategy does")
    box = field(page, "Your chart")
    box.fill(box.input_value().replace("\n12\tH", "\n12\tS"))
    shows(page, "differs from basic in 1 cell", "12 v 2 stand hit")
    expect(page.locator(".chart .marked")).to_have_text(["S*"])

    upload(page, "Upload files", ("notes.txt", b"nothing like a chart"))
    expect(problem_beside(page, "Your chart")).to_contain_text("otes.txt")
    upload(page, "Upload files", ("<img src=x>.xlsx", client.get("/api/bj/chart?rules=1D H17 LS&output=xlsx").content))
    shows(page, "Chart <img src=x>.xlsx", "Mistakes, costliest first")
    edge = re.search(r"your chart\s+\S+\s+\S+\s+(\S+)", page.locator(".result").inner_text())[1]
    expect(page).to_have_url(re.compile("Rh"))
    page.reload()
    shows(page, "pasted chart", edge)
    tab(page, "Simulate")
    field(page, "Rounds").fill("10,000")
    field(page, "Strategy").select_option("chart")
    shows(page, "pasted chart", "Estimated from 10,0", f"Result per initial bet {float(edge):+.4%}")


def test_counting(page):
    page.goto("/#/bj/count?rules=2D&part=systems")
    shows(page, "Hi-Lo", "Zen")
    field(page, "Rules").fill("INF")
    shows(page, "No count and no way of betting can beat this game")


def test_long_work_shows_progress_and_can_be_stopped(page):
    page.goto("/#/bj/simulate?total=500000000")
    expect(page.locator(".status")).to_contain_text("Dealing")
    with page.expect_event("requestfailed", lambda request: "bj/simulate" in request.url):
        press(page, "Stop")
    expect(page.locator(".status")).to_contain_text("Stopped")
