import pytest
from hypothesis import given
from hypothesis import strategies as st

from skillsift.core.records import Link, Mention, Result


@pytest.fixture(scope="session")
def needs(qualify):
    """The first letter of each mention's need."""
    return lambda *text: "".join(m.need[0] for m in qualify(*text, drops=False).mentions)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("No [Java] experience needed.", "n"),
        ("[German] is not required.", "n"),
        ("You don’t need to know [Java] or [Go].", "nn"),
        ("[Java] is essential; [Scala] is a plus.", "rp"),
        ("[Java] is required but [Scala] is not necessary.", "rn"),
        ("You must know [SQL], ideally [PostgreSQL].", "rp"),
        ("Must know [SQL] (preferably [Oracle]) and [Excel].", "rpr"),
        ("[Java] is desirable, as is [Scala].", "pp"),
        ("You need [welding], [brazing] desirable.", "rp"),
        ("Good [Dutch] and [French], [Polish] is an asset.", "rrp"),
        ("[Welding], [brazing] or [soldering] is an asset.", "ppp"),
        ("A [forklift licence] is no longer a requirement.", "n"),
        ("No cover letter is needed, but [typing] is essential.", "r"),
        ("No phone calls, [typing] is essential.", "r"),
        ("Not just [baking] but [icing] is required.", "rr"),
        ("We cannot consider anyone without a [forklift licence].", "r"),
        ("Experience with [lathes] ([Haas], [Mazak]) is preferred.", "ppp"),
        ("You need a [van licence], experience is not necessary.", "r"),
        ("[Welsh] would be lovely.", "p"),
        ("While not essential, we value [Welsh].", "p"),
        ("Duties\n- [Maintain required records]", "u"),
        ("Duties\n- [Lift boxes] as required.", "u"),
        ("No less than two years of [welding] is required.", "r"),
    ],
)
def test_the_sentence_decides(needs, text, expected):
    assert needs(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Requirements\n- [Java]\nNice to have\n- [Scala]\nDuties\n- [write code]", "rpu"),
        ("Essential duties:\n- [write code]", "u"),
        ("Requirements:\n- [Java]\n- [Scala] (preferred)\n- [SQL]", "rpr"),
        ("Requirements\nA university degree is preferred\n[Java]", "r"),
        ("Requirements\n- Hold a job\n- [Java]", "r"),
        ("Apply now if you have:\n- [Java]", "r"),
        ("What you are doing\n- [write code]", "u"),
        ("What you don't need:\n- [Java]", "n"),
        ("Not essential, but we'd love:\n- [Java]", "p"),
        ("About you\nPreferred: [Scala]\nEssential: [Java]", "pr"),
    ],
)
def test_a_heading_holds_until_the_next(needs, text, expected):
    assert needs(text) == expected


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("de", "Ihr Profil\n- [SAP]\n- [SQL] von Vorteil\n- [Java] ist nicht erforderlich"),
        ("fr", "Votre profil\n- [SAP]\n- [SQL] est un atout\n- [Java] n'est pas obligatoire"),
        ("da", "Din profil\n- [SAP]\n- [SQL] er en fordel\n- [Java] er ikke et krav"),
    ],
)
def test_other_languages(needs, language, text):
    assert needs(text, language) == "rpn"


@given(st.lists(st.sampled_from(["[x]", "(", ")", ";", ":", "\n", "İ", "not", "a plus", "as is"])))
def test_every_mention_gets_a_need(needs, pieces):
    assert len(needs(" ".join(["[x]", *pieces]))) == 1 + pieces.count("[x]")


def test_a_negated_mention_counts_for_no_concept():
    link = Link("u", "Java", 1.0)
    mention = Mention("Java", 3, 7, "knowledge", 1.0, "No Java needed", (link,), "negated")
    assert Result("1", "", (mention,)).concepts == ()


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("fr", "Plus précisément, vous aurez à :\n- [monter les dossiers]", "u"),
        ("fr", "Vos atouts\n- [Excel]\n- [SAP] serait un atout", "rp"),
        ("fr", "Ce qui vous attend\n- [vendre]\nCe qu'on attend de toi\n- [Excel]", "ur"),
        ("de", "Deine Skills\n- [SAP]\nNice to have\n- [SQL]", "rp"),
        ("de", "Abgeschlossene Ausbildung in der [Pflege].", "r"),
        ("de", "Einen [Staplerschein] benötigen Sie dafür nicht.", "n"),
        ("da", "Vi regner med, at du:\n- har [kørekort]\n- eventuelt kan [tysk]", "rp"),
    ],
)
def test_headings_and_wording_of_other_languages(needs, language, text, expected):
    assert needs(text, language) == expected


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en", "Requirements\n- Not only [baking] but also [icing] would be a plus", "pp"),
        ("en", "Not only is [baking] required, but [icing] is a plus.", "rp"),
        ("de", "Ihr Profil\n- Nicht nur [Backen], sondern auch [Kochen] ist von Vorteil", "pp"),
        ("fr", "Votre profil\n- Non seulement [SAP] mais aussi [SQL] serait un atout", "pp"),
        ("da", "Din profil\n- Ikke kun [bagning], men også [madlavning] er en fordel", "pp"),
    ],
)
def test_a_pair_with_not_only_shares_its_cue(needs, language, text, expected):
    assert needs(text, language) == expected
