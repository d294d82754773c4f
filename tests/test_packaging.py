import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent


def test_an_installed_wheel_runs_the_demo_from_any_folder(cli, tmp_path):
    source, target = tmp_path / "source", tmp_path / "installed"
    shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".*", "build", "*.egg-info", "__pycache__"))
    subprocess.run([sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--target", target, source], check=True)
    shutil.rmtree(source)
    # Without `site`, the dependencies are on the path but the editable install's hook is not.
    environment = os.environ | {
        "PYTHONPATH": os.pathsep.join([str(target), *(path for path in sys.path if path.endswith("-packages"))]),
        "LEXDB_URL": cli.url,
    }

    def installed(*arguments):
        command = [sys.executable, "-S", "-m", "lexdb.cli", *arguments]
        return subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True, check=True).stdout

    demo = installed("demo")
    assert str(target) in demo
    assert "[Organisation] raise [Money]" in demo
    assert "<mark" in installed("type-text", target / "lexdb/examples/article.txt", "--format", "html")
