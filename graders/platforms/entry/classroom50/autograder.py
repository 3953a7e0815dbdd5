"""Classroom 50's entry. It exits with 0 whenever grading ran, whatever the score."""

import os
import shutil
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

INSTALL_SECONDS: int = 180

here: Path = Path(__file__).resolve().parent
result: Path = Path.cwd() / "result.json"


def install_requirements(folder: Path) -> None:
    """Puts a Python with the lesson's packages first on the path. Failing that, work that needs them has no score."""
    folder.chmod(0o755)
    venv.create(folder, system_site_packages=True, symlinks=True)
    pip = [sys.executable, "-I", "-m", "pip", "--python", str(folder / "bin" / "python"), "install", "--quiet"]
    try:
        # Not among the student's files, where one could stand in for a package.
        subprocess.run([*pip, "-r", str(here / "requirements.txt")], cwd=folder, timeout=INSTALL_SECONDS, check=True)
    except subprocess.SubprocessError as error:
        print(f"toolgrade: requirements.txt could not be installed: {error}", file=sys.stderr)
    else:
        os.environ["PATH"] = f"{folder / 'bin'}{os.pathsep}{os.environ['PATH']}"


# What lies there is the student's, and may be a link. A result with no score stands in until the grader has one.
result.unlink(missing_ok=True)
shutil.copyfile(here / "not-graded.json", result)
node: str | None = shutil.which("node")
if node is None:
    sys.exit('toolgrade: Node was not found. Add "node": "22" to the assignment\'s runtime block.')
with tempfile.TemporaryDirectory(prefix="toolgrade-python-") as environment:
    if (here / "requirements.txt").exists():
        install_requirements(Path(environment))
    sys.exit(subprocess.call([node, here / "start.mjs", Path.cwd(), result]))
