"""What shapes a run besides its corpus and options, so that each run can record it."""

import sys
from importlib.metadata import version
from typing import Any

_SHAPING = ("lexdb.induction.", "lexdb.clustering.", "lexdb.model.")


def recipe() -> dict[str, Any]:
    """lexdb's version, and the named numbers of the modules that build."""
    constants = {
        f"{module.removeprefix('lexdb.')}.{name.lstrip('_')}": value
        for module in sorted(sys.modules)
        if module.startswith(_SHAPING)
        for name, value in vars(sys.modules[module]).items()
        if name.isupper() and all(isinstance(n, int | float) for n in (value if isinstance(value, tuple) else [value]))
    }
    return {"lexdb": version("lexdb"), "constants": constants}
