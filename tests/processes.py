"""lexdb as a separate process."""

import os
import subprocess
import sys
import time

LEXDB = [sys.executable, "-m", "lexdb.cli"]


def start(*arguments, **environment):
    return subprocess.Popen(
        [*LEXDB, *map(str, arguments)],
        env=os.environ | {name: str(value) for name, value in environment.items()},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    )


def finish(process):
    out, err = process.communicate(timeout=300)
    assert "Traceback" not in err, err
    return subprocess.CompletedProcess(process.args, process.returncode, out, err)


def run(*arguments, **environment):
    return finish(start(*arguments, **environment))


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return found
