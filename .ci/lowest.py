"""Prints pip constraints that pin what pyproject.toml files require to the lower bounds."""

import re
import sys
import tomllib
from itertools import chain
from pathlib import Path

for path in sys.argv[1:]:
    project = tomllib.loads(Path(path).read_text("utf-8"))["project"]
    for requirement in chain(
        project["dependencies"], *project.get("optional-dependencies", {}).values()
    ):
        if requirement.startswith("spacy-arsum"):
            continue
        bound = re.match(r"([\w.-]+)(?:\[.*\])?>=([\w.]+)", requirement)
        if bound is None:
            sys.exit(f"{path}: {requirement!r} has no lower bound")
        print(f"{bound[1]}=={bound[2]}")
