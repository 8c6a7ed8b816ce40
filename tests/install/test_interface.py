"""The library's interface is the recorded one, but for new functions and enumerators."""

import os
import subprocess
from pathlib import Path

from interface import record
from program import ProgramTest

RECORDED = Path(__file__).with_name("libarenite.abi")
ADVICE = """
The interface has changed. If every old program still works, as when a struct that starts with its
size gains a last member, record it with `cmake --build build --target record_interface`."""


class Interface(ProgramTest):
    def changes_since(self, recorded: str) -> str:
        (self.work / "old.abi").write_text(recorded)
        if not (self.work / "new.abi").exists():
            record(os.environ["ARENITE_LIBRARY"], self.work / "new.abi")
        command = ["abidiff", "--no-added-syms", "old.abi", "new.abi"]
        result = subprocess.run(command, cwd=self.work, capture_output=True, text=True)
        return result.stdout + result.stderr if result.returncode else ""

    def test_it_is_the_recorded_one(self):
        self.assertEqual(self.changes_since(RECORDED.read_text()), "", ADVICE)

    def test_breaks_would_be_seen(self):
        for old, new, sign in (
            ("arn_version", "arn_edition", "arn_edition"),
            ("'ARN_NO_MEMORY' value='3'", "'ARN_NO_MEMORY' value='30'", "ARN_NO_MEMORY"),
            ("layout-offset-in-bits='96'", "layout-offset-in-bits='100'", "offset changed"),
        ):
            with self.subTest(sign):
                self.assertIn(sign, self.changes_since(RECORDED.read_text().replace(old, new)))
