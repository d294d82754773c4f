"""Where lexdb keeps its data and its downloads."""

import os
from pathlib import Path

import platformdirs


def home() -> Path:
    """The folder of the embedded database."""
    return Path(os.environ.get("LEXDB_HOME") or platformdirs.user_data_dir("lexdb")).expanduser().resolve()


def cache() -> Path:
    """The folder of downloads. Root's is the system's, where the server's own account can reach it."""
    default = platformdirs.site_cache_dir if os.geteuid() == 0 else platformdirs.user_cache_dir
    return Path(os.environ.get("LEXDB_CACHE") or default("lexdb")).expanduser().resolve()


def cores() -> int:
    """The number of processors that this process may use."""
    import loky

    return loky.cpu_count()
