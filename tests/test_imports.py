import ast
from graphlib import TopologicalSorter
from pathlib import Path

import tdtdb

PACKAGE = Path(tdtdb.__file__).parent


def test_no_module_imports_itself_by_way_of_others():
    """Imports inside functions count too."""
    files = {".".join(file.relative_to(PACKAGE.parent).with_suffix("").parts): file for file in PACKAGE.rglob("*.py")}
    files = {name.removesuffix(".__init__"): file for name, file in files.items()}
    imports = {name: set() for name in files}
    for name, file in files.items():
        for node in ast.walk(ast.parse(file.read_bytes())):
            for alias in node.names if isinstance(node, ast.ImportFrom) else ():
                module = f"{node.module}.{alias.name}"
                imports[name] |= {module if module in files else node.module} & files.keys()
    assert len(list(TopologicalSorter(imports).static_order())) > 100
