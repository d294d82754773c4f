"""A private PostgreSQL under LEXDB_HOME, on a Unix socket that only its owner can reach.

PostgreSQL refuses to run as root. Root's server therefore runs under a service account, which
cannot pass through root's closed folders. Rather than open them, it is handed an open descriptor of
its own folder, and finds its data through /proc/self/fd.
"""

import hashlib
import logging
import os
import pwd
import re
import shutil
import subprocess
import time
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote

import psycopg
from psycopg import pq

from lexdb.base import downloads, settings
from lexdb.base.errors import LexdbError

_ACCOUNT = "lexdb"  # of its own, since any process of the same account could read the data
_PLAIN_PATH = re.compile(r"[\w./-]{1,85}", re.ASCII)  # a socket's whole path has about 100 bytes
_START_SECONDS = 600  # recovery after a crash may replay much
_SETTINGS = """
listen_addresses = ''
unix_socket_directories = '.'
unix_socket_permissions = 0700
dynamic_shared_memory_type = sysv
shared_buffers = 256MB
work_mem = 64MB
wal_level = minimal
max_wal_senders = 0
wal_init_zero = off
max_wal_size = 4GB
random_page_cost = 1.1
log_min_error_statement = panic
log_checkpoints = off
"""
_SET_UP = "create role lexdb login createdb\ncreate database lexdb owner lexdb\n"

log = logging.getLogger(__name__)


def _folder() -> Path:
    return settings.home() / "postgres"


def _data() -> Path:
    return _folder() / "data"


def exists() -> bool:
    return _data().is_dir()


def url() -> str:
    return f"postgresql://lexdb@/lexdb?host={quote(str(_socket_folder()))}&port=5432"


def listens_at(host: str) -> bool:
    return Path(host).resolve() == _data()


def administer(database: str, script: str) -> None:
    """Run some SQL as the server's superuser, which lexdb's own role is not."""
    with psycopg.connect(url(), user="postgres", dbname=database) as superuser:
        superuser.execute(script)


def _socket_folder() -> Path:
    """The data folder, through a short link in a private folder if its own path will not do."""
    if _PLAIN_PATH.fullmatch(str(_data())):
        return _data()
    links = Path(f"/tmp/lexdb-{os.geteuid()}")
    links.mkdir(mode=0o700, exist_ok=True)
    found = links.lstat()
    if found.st_uid != os.geteuid() or found.st_mode & 0o077:
        raise LexdbError(f"{links} is not private to you. Remove it, or choose a shorter LEXDB_HOME.")
    link = links / hashlib.sha256(os.fsencode(_data())).hexdigest()[:16]
    with suppress(FileExistsError):
        link.symlink_to(_data())
    return link


def process_id() -> int | None:
    """The running server's. A pid file may outlive its server, and its number be given to another program."""
    import psutil

    with suppress(OSError, ValueError, psutil.Error):
        process = psutil.Process(int((_data() / "postmaster.pid").read_text().partition("\n")[0]))
        if process.name() == "postgres" and process.status() != psutil.STATUS_ZOMBIE:
            with suppress(psutil.AccessDenied):  # root in a container may not look into other accounts' processes
                return process.pid if Path(process.cwd()) == _data() else None
            return process.pid if process.uids().real == _data().stat().st_uid else None
    return None


def start() -> None:
    """Create and start the server as needed. Of several commands that race, one does it."""
    from filelock import FileLock

    settings.home().mkdir(mode=0o700, parents=True, exist_ok=True)
    with FileLock(settings.home() / "server.lock"):
        if os.geteuid() == 0 and process_id() is None:
            _hand_over()
        if not exists():
            _create()
        deadline, tries = time.monotonic() + _START_SECONDS, 0
        while _state() != "ready" or _is_recovering():
            if process_id() is None:
                for stale in ("postmaster.pid", ".s.PGSQL.5432.lock"):
                    (_data() / stale).unlink(missing_ok=True)
                tries += 1
                # The workers of a killed server take a moment to go, and until then none can start.
                _run("pg_ctl", "start", "-D", "{}/data", "-l", "{}/server.log", "-t", "600", check=tries == 10)
            if time.monotonic() > deadline:
                raise LexdbError(f"The embedded PostgreSQL did not become ready. See {_folder() / 'server.log'}.")
            time.sleep(0.05 * tries + 0.01)


def _state() -> str | None:
    with suppress(OSError, IndexError):
        return (_data() / "postmaster.pid").read_text().split("\n")[7].strip() if process_id() else None
    return None


def _is_recovering() -> bool:
    """After one of its processes has died, the server turns clients away, though its pid file still says "ready"."""
    return pq.PGconn.ping(f"{url()}&connect_timeout=10".encode()) == pq.Ping.REJECT


def stop() -> bool:
    """Stop the server. False if it was not running."""
    if process_id() is None:
        return False
    _run("pg_ctl", "stop", "-D", "{}/data", "-m", "fast", "-t", "600")
    return True


def _hand_over() -> None:
    """Give root's folder to the server's account, which is made if need be."""
    if _ACCOUNT not in {account.pw_name for account in pwd.getpwall()}:
        log.info("PostgreSQL will not run as root. Creating the system account %s for it", _ACCOUNT)
        with suppress(OSError):
            command = ["useradd", "--system", "--shell", "/bin/false", _ACCOUNT]
            subprocess.run(command, env={"PATH": "/usr/sbin:/sbin:/usr/bin"}, capture_output=True)
    try:
        account = pwd.getpwnam(_ACCOUNT)
    except KeyError:
        raise LexdbError(f"PostgreSQL will not run as root. Create the system account {_ACCOUNT} for it.") from None
    _folder().mkdir(mode=0o700, exist_ok=True)
    if _folder().stat().st_uid in _shared_accounts():
        for path in [*_folder().rglob("*"), _folder()]:
            os.chown(path, account.pw_uid, account.pw_gid, follow_symlinks=False)


def _shared_accounts() -> set[int]:
    return {account.pw_uid for account in pwd.getpwall() if account.pw_name in ("root", "postgres", "nobody")}


def _create() -> None:
    downloads.postgres_programs()
    log.info("Creating the database in %s", settings.home())
    _folder().mkdir(mode=0o700, exist_ok=True)
    fresh = _folder() / "new"  # takes its real name only when it is whole
    shutil.rmtree(fresh, ignore_errors=True)
    _run(
        "initdb",
        "-D",
        "{}/new",
        "-U",
        "postgres",
        "--auth-local=trust",
        "--auth-host=reject",
        "-E",
        "UTF8",
        "--locale=C",
    )
    with (fresh / "postgresql.conf").open("a") as configuration:
        configuration.write(_SETTINGS)
    _run("postgres", "--single", "-D", "{}/new", "postgres", script=_SET_UP)
    fresh.rename(_data())


def _run(program: str, *arguments: str, script: str = "", check: bool = True) -> None:
    """Run one of PostgreSQL's programs as the folder's owner. "{}" in an argument stands for the folder."""
    folder, owner = str(_folder()), _folder().stat()
    descriptor = os.open(folder, os.O_RDONLY)
    account: dict[str, Any] = {}
    if os.geteuid() == 0:
        account = {"user": owner.st_uid, "group": owner.st_gid, "extra_groups": []}
    if Path("/proc/self/fd").is_dir():
        folder = f"/proc/self/fd/{descriptor}"
    programs = downloads.postgres_programs()
    try:
        done = subprocess.run(
            [programs / program, *(argument.replace("{}", folder) for argument in arguments)],
            input=script,
            capture_output=True,
            text=True,
            cwd="/",
            env={"PATH": os.defpath, "LC_ALL": "C"},
            pass_fds=[descriptor],
            start_new_session=True,
            **account,
        )
    except PermissionError as error:
        raise LexdbError(
            f"The server's account cannot run {programs / program}. "
            "Set LEXDB_CACHE or LEXDB_POSTGRES to a folder that every account can read."
        ) from error
    finally:
        os.close(descriptor)
    if done.returncode and check:
        server_log = _folder() / "server.log"
        said = done.stderr + (server_log.read_text(errors="replace")[-2000:] if program == "pg_ctl" else "")
        cause = (re.findall(r"(?:FATAL|PANIC|error): +(.*)", said) or [said.strip()])[-1]
        raise LexdbError(f"The embedded PostgreSQL in {_folder()} failed: {cause}. Put that right and run again.")
