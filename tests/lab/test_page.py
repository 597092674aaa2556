"""A report's page: how it opens, and how it holds a long table."""

from haulage.lab.page import MOST_ROWS, article, whole_page
from haulage.lab.report import Remedy, Report, Section, Table


def test_the_table_shows_the_first_rows_of_a_long_table_and_the_file_has_all():
    rows = [(f"Crate {number}", "1") for number in range(5000)]
    report = Report("", "", [], [Section("", "", [Table("Prices", ["Card", "Cost"], rows)])])
    shown, file = article(report), whole_page(report)
    assert (shown.count("Crate"), file.count("Crate")) == (MOST_ROWS, 5000)
    assert ["to see all 5000 rows" in page for page in (shown, file)] == [True, False]


def test_the_change_on_offer_is_named_once():
    change = Remedy("a cost of 3 for Rope", ("cards.Rope.cost=3",))
    for answer in "Rope is a bargain.", "Try a cost of 3 for Rope: it works.":
        page = article(Report("", "", [], [], answer=answer, proposal=change))
        assert page.count(change.words) == 1
