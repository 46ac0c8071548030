"""What the Python tests share: where things are, and a runner that speaks TAP."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import traceback
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("ORRERY_BUILD", SOURCE / "build"))
SHARED = Path(os.environ.get("ORRERY_SHARED", SOURCE.parent / "shared"))
CORPUS = SHARED / "corpus"
EXAMPLES = SOURCE / "data" / "examples"
CLI = BUILD / "app" / "orrery-cli"

needs_shared = unittest.skipUnless(CORPUS.is_dir(), "the shared data is not here")


def run_cli(*arguments, status=0, env=None, cwd=None):
    result = subprocess.run([CLI, *map(str, arguments)], capture_output=True, encoding="utf-8", cwd=cwd,
                            env={**os.environ, **(env or {})}, timeout=120, check=False)
    assert result.returncode == status, f"{arguments} exited with {result.returncode}: {result.stderr}"
    return result


def cli_json(*arguments, **options):
    return json.loads(run_cli(*arguments, "--json", **options).stdout)


def read_manifest(name):
    header, *rows = (line.split("\t") for line in (CORPUS / name).read_text().splitlines())
    return [dict(zip(header, row)) for row in rows]


class Case(unittest.TestCase):
    """A test with a folder of its own, deep enough that no stranger's files count as nearby."""

    def setUp(self):
        root = tempfile.TemporaryDirectory(prefix="orrery-test-")
        self.addCleanup(root.cleanup)
        self.folder = Path(root.name) / "home" / "work"
        self.folder.mkdir(parents=True)

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def copy_example(self, name):
        """Copies an example's document and folder, and returns the document."""
        if (files := EXAMPLES / name.removesuffix("-log")).is_dir():
            shutil.copytree(files, self.folder / files.name, dirs_exist_ok=True)
        return Path(shutil.copy(EXAMPLES / f"{name}.orrery", self.folder))


class TapResult(unittest.TestResult):
    def __init__(self):
        super().__init__()
        self.count = 0

    def report(self, verdict, test, suffix=""):
        self.count += 1
        print(f"{verdict} {self.count} {test.id().removeprefix('__main__.')}{suffix}", flush=True)

    def addSuccess(self, test):
        self.report("ok", test)

    def addSkip(self, test, reason):
        self.report("ok", test, f" # SKIP {reason}")

    def addError(self, test, err):
        super().addError(test, err)
        self.report("not ok", test)
        traceback.print_exception(*err)

    addFailure = addError

    def addSubTest(self, test, subtest, err):
        if err:
            self.addError(subtest, err)


def main():
    """Runs the calling module's tests, or those whose names contain an argument."""
    loader = unittest.TestLoader()
    loader.testNamePatterns = [f"*{word}*" for word in sys.argv[1:]] or None
    result = TapResult()
    loader.loadTestsFromModule(sys.modules["__main__"]).run(result)
    print(f"1..{result.count}")
    sys.exit(0 if result.wasSuccessful() else 1)
