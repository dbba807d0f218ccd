"""Print pip constraints that pin each base dependency to its lower bound."""

import tomllib
from pathlib import Path

for requirement in tomllib.loads(Path("pyproject.toml").read_text())["project"]["dependencies"]:
    print(requirement.partition(",")[0].replace(">=", "=="))
