from datetime import date

import pytest

from holdover.text.handoff.plan_dates import dated_in_full, planned_for

A_WEDNESDAY = date(2026, 1, 14)


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("Dentist tomorrow", "2026-01-15"),
        ("Mum said she lands the day after tomorrow", "2026-01-16"),
        ("Quiz tonight", "2026-01-14"),
        ("Dentist moved to Friday", "2026-01-16"),
        ("Need the forms by Friday", "2026-01-16"),
        ("Interview next Friday", "2026-01-23"),
        ("Camping this weekend", "2026-01-18"),
        ("Exam next week", "2026-01-25"),
        ("Moving house next month", "2026-02-28"),
        ("Results in two weeks", "2026-01-28"),
        ("Pack tomorrow for the flight on 3 March", "2026-03-03"),
        ("Lisbon in May", "2026-05-31"),
        ("Lease ends 2027-02-31", "2027-02-28"),
        ("We met on Friday", None),
        ("Ida got engaged today", None),
        ("Married in May 2019", None),
        ("The wedding on 3 December", None),
        ("I run on Tuesday mornings", None),
        ("Choir is every Friday", None),
        ("Fridays are for the allotment", None),
        ("Jo's birthday is 3 March", None),
        ("Until 9999-12-31", None),
        ("Ida likes tea", None),
    ],
)
def test_the_day_that_an_item_looks_forward_to(text, day):
    assert planned_for(text, A_WEDNESDAY) == (day and date.fromisoformat(day))


def test_a_text_of_unknown_age_needs_a_year():
    assert dated_in_full("Book the hall by 3 March 2026") == date(2026, 3, 3)
    assert dated_in_full("Book the hall by 3 March") is None
