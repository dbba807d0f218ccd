import pytest

from skillsift import Extractor
from skillsift.core.folders import EMBEDDED

TAXONOMY = """\
id,label,aliases,kind
s1,manage budgets,manage finances|manage costs,skill
s2,manage staff,,skill
s3,write reports,write summaries,skill
k1,Java (computer programming),,knowledge
k2,JavaScript,,knowledge
k3,C++,,knowledge
k4,project management,,knowledge
k5,management,,knowledge
k6,AWS,,knowledge
k7,LESS,,knowledge
"""


@pytest.fixture(scope="session")
def taxonomy(tmp_path_factory):
    path = tmp_path_factory.mktemp("taxonomy") / "skills.csv"
    path.write_text(TAXONOMY)
    return path


@pytest.fixture(scope="session")
def local_encoder():
    """A real sentence encoder that needs no download."""
    return str(EMBEDDED / "encoder")


@pytest.fixture(scope="session")
def build(taxonomy):
    def extractor(method, **options):
        return Extractor(
            **{"method": method, "taxonomy": taxonomy, "markup": "none", "threads": 1, **options}
        )

    return extractor


@pytest.fixture(scope="session")
def found():
    return lambda extractor, text: [mention.text for mention in extractor.extract(text).mentions]
