"""The page's modules import each other in no circle."""

import re
from graphlib import TopologicalSorter

from tilewright.web.page import FILES


def test_imports_go_one_way():
    statement = re.compile(r'(?:^import\b[^;]*?from |\bawait import\()"([^"]+)"', re.MULTILINE)
    imports = {
        path.resolve(): {
            (path.parent / name).resolve() for name in statement.findall(path.read_text("utf-8"))
        }
        for path in FILES.values()
        if path.suffix == ".js"
    }
    assert any(imports.values())
    assert set(TopologicalSorter(imports).static_order()) == imports.keys()
