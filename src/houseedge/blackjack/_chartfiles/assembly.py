"""One chart from the files' tables: cells that must agree, rows that may be filled in, surrenders laid on top."""

from collections.abc import Mapping, Sequence

from houseedge._support.cautions import caution
from houseedge._support.errors import InputError, shown
from houseedge.blackjack._chartfiles.codes import BARE_SURRENDER, BLANK, SURRENDERS, YES, meaning_of
from houseedge.blackjack._chartfiles.dialect import Dialect, Entry, Reading, name_of
from houseedge.blackjack._chartfiles.headings import SIDE_TOPICS
from houseedge.blackjack._chartfiles.placing import columns_of, place
from houseedge.blackjack._chartfiles.special import case_tables
from houseedge.blackjack._chartfiles.swaps import swap_table
from houseedge.blackjack._chartfiles.tables import Source
from houseedge.blackjack._model.cards import TEN
from houseedge.blackjack._model.cases import MAIN
from houseedge.blackjack._model.chart import Chart
from houseedge.blackjack._model.codes import CODES
from houseedge.blackjack._model.rows import DEALER_TOTALS, ROWS, Action, ChartCell, Column, Row, column_label

_MOST_CELLS = 10_000
_MOST_NOTES = 12
_NEEDED = {"hard": range(9, 17), "soft": range(13, 19)}
"""The totals that a chart must give. Below them everyone hits, and above them everyone stands."""
_NEEDED_AGAINST_TOTALS = {"hard": range(9, 21), "soft": range(13, 21)}
"""The same where both of the dealer's cards show, and a 19 hits against a 20."""
_UNSPLIT = (Row("pair", 5), Row("pair", TEN))
"""The pairs that printed charts leave out."""
_LEFT_OUT_BY_US = (Row("soft", 12), Row("soft", 21))
_WITH_SURRENDER = {"H": "Rh", "S": "Rs", "P": "Rp", "Rh": "Rh", "Rs": "Rs", "Rp": "Rp"}


def assemble(sources: Sequence[Source], legend: Mapping[str, str]) -> Chart:
    """The chart that these files give together."""
    files = ", ".join(source.name for source in sources)
    lines = [line for source in sources for table in source.tables for line in table.lines]
    if sum(max(len(line.cells), 10) for line in lines) > _MOST_CELLS:
        raise InputError(files, f"there are more than the limit of {_MOST_CELLS:,} plays. A chart has about 400.")
    notes: list[str] = []
    dialect = Dialect(sources, legend, notes)
    columns = columns_of(sources)
    entries = place(sources, columns, dialect, notes)
    readings = dialect.read(_entries_in(entries, "main", "special", "surrender"))

    given = _agreed(dialect.settle(_readings_in(readings, "main")))
    _check_column_order(given, notes)
    if columns == DEALER_TOTALS:
        _fill_soft_columns(given, notes)
    _check_whole_rows(given, columns)
    cells = {chart_cell: code for chart_cell, (_, code) in given.items()}
    _fill(cells, columns, files, all(source.ours for source in sources), notes)
    _add_surrenders(cells, _readings_in(readings, "surrender"), notes)
    _compare_later(cells, _entries_in(entries, "later"), dialect, notes)

    special = _agreed(dialect.settle_cases(_readings_in(readings, "special")))
    cells |= {chart_cell: code for chart_cell, (_, code) in special.items()}
    counts = dialect.counts(_entries_in(entries, "main", "special"))
    all_rules = {source.rules for source in sources if source.rules}
    rules = all_rules.pop() if len(all_rules) == 1 else None
    return Chart(
        {row.label: [cells[ChartCell(row, column)] for column in columns] for row in ROWS},
        cases=case_tables(cells, counts, columns, rules),
        swap=swap_table(_entries_in(entries, "swap")),
        rules=rules,
        notes=_few([*notes, *(note for source in sources for note in source.notes)]),
    )


def _part_of(entry: Entry) -> str:
    """The part of a chart that an entry is in: its table's topic, or for plays by total "main" or "special"."""
    if entry.table.topic in SIDE_TOPICS:
        return str(entry.table.topic)
    return "main" if entry.table.case == MAIN else "special"


def _entries_in(entries: Sequence[Entry], *parts: str) -> list[Entry]:
    return [entry for entry in entries if _part_of(entry) in parts]


def _readings_in(readings: Sequence[Reading], part: str) -> list[Reading]:
    return [(entry, meaning) for entry, meaning in readings if _part_of(entry) == part]


def _few(notes: Sequence[str]) -> list[str]:
    distinct = list(dict.fromkeys(notes))
    if len(distinct) <= _MOST_NOTES:
        return distinct
    return [*distinct[: _MOST_NOTES - 1], f"There are {len(distinct) - _MOST_NOTES + 1:,} more notes."]


def _agreed(readings: Sequence[Reading]) -> dict[ChartCell, Reading]:
    """One reading for each cell of the chart. Two that differ are refused."""
    given: dict[ChartCell, Reading] = {}
    for entry, code in readings:
        first, its_code = given.setdefault(entry.chart_cell, (entry, code))
        if code == its_code:
            continue
        if first.cell.place == entry.cell.place and first.hand == entry.hand and first.source is entry.source:
            advice = "They are the same upcard in blackjack: make them agree."
        else:
            advice = (
                f"Both were read as {name_of(entry.chart_cell.row)}. Remove one, "
                "or if they are different hands, put them under headings Hard, Soft and Pairs."
            )
        other = first.place if first.source is entry.source else f"{first.source.name}, {first.place}"
        raise entry.refusal(f"{shown(entry.cell.text)} disagrees with {shown(first.cell.text)} at {other}. {advice}")
    return given


def _fill_soft_columns(given: dict[ChartCell, Reading], notes: list[str]) -> None:
    """Charts leave out the soft totals that the dealer stands on, which play as the hard ones."""
    headed = {chart_cell.upcard for chart_cell in given}
    lacking = [total for total in range(17, 21) if Row("soft", total) not in headed]
    for chart_cell, reading in list(given.items()):
        column = chart_cell.upcard
        if isinstance(column, Row) and column.kind == "hard" and column.number in lacking:
            given[chart_cell._replace(upcard=Row("soft", column.number))] = reading
    if lacking:
        totals = _listed([Row("soft", total) for total in lacking])
        notes.append(f"There is no column for the dealer's {totals}, so the hard total's is played.")


def _check_whole_rows(given: Mapping[ChartCell, Reading], columns: Sequence[Column]) -> None:
    wanted = "of the dealer's totals" if columns == DEALER_TOTALS else "upcard, 2 to A"
    for row, entry in {chart_cell.row: entry for chart_cell, (entry, _) in given.items()}.items():
        if lacking := [column_label(column) for column in columns if ChartCell(row, column) not in given]:
            problem = f"{name_of(row)} has no play against {', '.join(lacking)}. Give one for each {wanted}."
            raise entry.source.refusal(problem, entry.cell.place)


def _check_column_order(given: Mapping[ChartCell, Reading], notes: list[str]) -> None:
    """With no header, stiff hands that hit in the first column and stand in the sixth show another order."""
    assumed = {chart_cell: (entry, code) for chart_cell, (entry, code) in given.items() if entry.table.headerless}
    if not assumed:
        return
    notes.append("There is no row of upcards, so the columns were read as 2 to 10 and then A.")
    standing = {chart_cell for chart_cell, (_, code) in assumed.items() if code == "S"}
    odd = []
    for total in range(13, 17):
        against_2, against_7 = (ChartCell(Row("hard", total), upcard) for upcard in (2, 7))
        if against_2 in assumed and against_2 not in standing and against_7 in standing:
            odd.append(against_2)
    if len(odd) >= 2:
        entry, _ = assumed[odd[0]]
        problem = "there is no row of upcards, and the first column does not play like a 2. Add one above the chart."
        raise entry.source.refusal(problem, entry.cell.place)


def _fill(cells: dict[ChartCell, str], columns: Sequence[Column], files: str, ours: bool, notes: list[str]) -> None:
    """Fill the rows beyond the ends, and refuse any other that is missing."""
    needed = _NEEDED_AGAINST_TOTALS if columns == DEALER_TOTALS else _NEEDED
    given = {chart_cell.row for chart_cell in cells}
    filled: dict[str, list[Row]] = {"H": [], "S": [], "N": []}
    lacking = []
    for row in (row for row in ROWS if row not in given):
        numbers = [each.number for each in given if each.kind == row.kind]
        if row in _UNSPLIT and numbers:
            filled["N"].append(row)
        elif row.kind != "pair" and row.number < min([*numbers, needed[row.kind][0]]):
            filled["H"].append(row)
        elif row.kind != "pair" and row.number > max([*numbers, needed[row.kind][-1]]):
            filled["S"].append(row)
        else:
            lacking.append(row)
    if lacking:
        absent = [kind for kind in ("hard", "soft", "pair") if not any(row.kind == kind for row in given)]
        if absent:
            advice = "Give all of the chart's files together, with headings Hard, Soft and Pairs above bare numbers."
            raise InputError(files, f"the chart has no {' or '.join(absent)} rows. {advice}")
        advice = " A pair that is never split can have N in every cell." if lacking[-1].kind == "pair" else ""
        raise InputError(files, f"the chart has no row for {_listed(lacking)}. Add what is missing.{advice}")
    for code, rows in filled.items():
        cells.update({ChartCell(row, column): code for row in rows for column in columns})
        if told := [row for row in rows if not (ours and row in _LEFT_OUT_BY_US)]:
            notes.append(f"Filled in as {CODES[code].meaning}: {_listed(told)}.")


def _listed(rows: Sequence[Row]) -> str:
    """Rows in words, with neighbouring totals joined: "hard 4 to 7; soft 12"."""
    parts: list[str] = []
    runs: list[list[Row]] = []
    for row in rows:
        if runs and runs[-1][-1] == Row(row.kind, row.number - 1):
            runs[-1].append(row)
        else:
            runs.append([row])
    for run in runs:
        if run[0].kind == "pair" or len(run) == 1:
            parts += map(name_of, run)
        else:
            parts.append(f"{name_of(run[0])} to {run[-1].number}")
    return "; ".join(parts)


def _add_surrenders(cells: dict[ChartCell, str], readings: Sequence[Reading], notes: list[str]) -> None:
    """Lay a table of surrenders over the chart, whose own plays become the fallbacks."""
    answers = []
    for entry, meaning in readings:
        plain_yes = meaning in (YES, BARE_SURRENDER) or meaning_of(entry.cell.text) == YES
        if not plain_yes and meaning not in (*SURRENDERS, BLANK, "N", "H", "S"):
            raise entry.refusal(f"{shown(entry.cell.text)} does not say whether to surrender. Write Y or N.")
        if meaning == "S" and not any(other in (*SURRENDERS, YES) for _, other in readings):
            raise entry.refusal("S may be stand or surrender. Write R for each surrender.")
        if plain_yes:
            answers.append((entry, YES))
        else:
            answers.append((entry, meaning if meaning in SURRENDERS else "N"))
    before = dict(cells)
    for chart_cell, (entry, answer) in _agreed(answers).items():
        own = before[chart_cell]
        if own == "N":
            own = before[ChartCell(chart_cell.row.as_total, chart_cell.upcard)]
        code = own if answer == "N" else _WITH_SURRENDER.get(own)
        if code is None or answer not in (YES, "N", code) or (answer == "N" and own in SURRENDERS):
            problem = f"{shown(entry.cell.text)} in the table of surrenders does not go with {own} in the chart."
            raise entry.refusal(f"{problem} Make them agree.")
        cells[chart_cell] = code
    if answers:
        notes.append("The table of surrenders was laid over the chart. A pair follows it only if listed, or marked N.")


def _compare_later(
    cells: Mapping[ChartCell, str], entries: Sequence[Entry], dialect: Dialect, notes: list[str]
) -> None:
    """Note where the table for three or more cards is not what the chart's fallbacks give."""
    differing: dict[str, None] = {}
    for entry in entries:
        if not entry.is_of_a_pair:
            fallback = "H" if CODES[cells[entry.chart_cell]].actions[-1] == Action.HIT else "S"
            if dialect.meaning(entry.cell.text, entry.source) != fallback:
                differing[f"{name_of(entry.chart_cell.row)} v {entry.chart_cell.column}"] = None
    if differing:
        more = f" and {len(differing) - 3} more" if len(differing) > 3 else ""
        notes.append(
            f"The table for three or more cards was passed over. It differs from the chart's fallbacks, which are "
            f'played, at {", ".join(list(differing)[:3])}{more}. To have it played, head it "3 or more cards".'
        )
        caution('The table "Three or more cards" is not played. If you changed it, head it "3 or more cards".')
