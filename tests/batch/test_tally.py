import pytest

from skillsift.batch.tally import Tally


@pytest.mark.parametrize(
    ("tally", "line"),
    [
        (Tally(postings=1, mentions=1, linked=1), "1 posting, 1 mention, 1 linked"),
        (Tally(postings=1200, failed=2), "1,200 postings (2 failed), 0 mentions, 0 linked"),
    ],
)
def test_the_closing_line_counts_in_plain_english(tally, line):
    assert str(tally) == line
