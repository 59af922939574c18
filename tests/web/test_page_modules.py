"""The page's modules import each other in no circle."""

import posixpath
import re
from graphlib import TopologicalSorter

from tilewright.web.page import FILES, read_file

STATEMENT = re.compile(r'(?:^import\b[^;]*?from |\bawait import\()"([^"]+)"', re.MULTILINE)


def imported_by(name):
    paths = STATEMENT.findall(read_file(name).decode())
    return {posixpath.normpath(f"{name}/../{path}") for path in paths}


def test_imports_go_one_way():
    imports = {name: imported_by(name) for name in FILES if name.endswith(".js")}
    assert any(imports.values())
    assert set(TopologicalSorter(imports).static_order()) == imports.keys()
