"""Gives each test a copy of the stored samples, as its working folder."""

import contextlib
import shutil
import warnings

from program import ROOT, ProgramTest

import arenite

FORMATS = ROOT / "tests" / "formats"


class SampleTest(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        shutil.copytree(FORMATS / "1", self.work, dirs_exist_ok=True)
        self.enterContext(contextlib.chdir(self.work))
        self.enterContext(warnings.catch_warnings(action="ignore", category=arenite.AreniteWarning))
