"""What `cmake --install` puts into a prefix, used from outside the project."""

import os
import re
import shlex
import subprocess
import tempfile
import unittest
from pathlib import Path

from program import ARENITE, EXAMPLES, ROOT


def output_of(*command, **environment) -> str:
    result = subprocess.run(
        command, env={**os.environ, **environment}, capture_output=True, text=True
    )
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout + result.stderr


class Installed(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.work = Path(cls.enterClassContext(tempfile.TemporaryDirectory(prefix="arenite-")))
        output_of("cmake", "--install", Path(ARENITE).parent, "--prefix", cls.work / "elsewhere")
        cls.prefix = (cls.work / "elsewhere").rename(cls.work / "prefix")
        (cls.library,) = cls.prefix.rglob("libarenite.so")

    def assert_simulates(self, program, **environment):
        output_of(program, EXAMPLES / "thesis" / "CLOSED.DATA", f"{program}.out", **environment)
        self.assertIn("\nErrors 0\n", Path(f"{program}.out/CLOSED.PRT").read_text())

    def test_the_library_exports_what_the_headers_declare(self):
        source = output_of(
            os.environ["CC"],
            "-E",
            f"-I{self.prefix}/include",
            self.prefix / "include/arenite/arenite.h",
        )
        declared = set(re.findall(r"\b(arn_\w+)\(", re.sub(r"typedef [^;{]*;", "", source)))
        exported = output_of("nm", "--dynamic", "--defined-only", "--just-symbols", self.library)
        self.assertGreater(len(declared), 70)
        self.assertEqual(set(exported.split()), declared)
        self.assertIn("[libarenite.so.0]", output_of("readelf", "--dynamic", self.library))

    def test_each_header_stands_alone_in_c_and_cpp(self):
        headers = sorted(self.prefix.glob("include/arenite/*.h"))
        self.assertEqual(len(headers), len(list(ROOT.glob("include/arenite/*.h"))))
        for language, standard in ("c", "c99"), ("c++", "c++11"):
            flags = [
                "-fsyntax-only",
                "-Wall",
                "-Werror",
                f"-std={standard}",
                f"-I{self.prefix}/include",
            ]
            output_of(os.environ["CC"], *flags, "-x", language, *headers)

    def test_constants_that_programs_have_compiled_in(self):
        """abidiff does not see macros, or enums that no function takes."""
        (self.work / "constants.c").write_text(
            "#include <arenite/arenite.h>\n"
            '_Static_assert(ARN_TRANSPOSED == 1 && ARN_FROM_GUESS == 2, "");'
            '_Static_assert(ARN_MAX_BLOCK_SIZE >= 4, "");'
        )
        output_of(
            os.environ["CC"], "-fsyntax-only", f"-I{self.prefix}/include", self.work / "constants.c"
        )

    def test_a_program_builds_through_cmake(self):
        build = self.work / "build"
        output_of(
            "cmake", "-S", EXAMPLES / "library", "-B", build, f"-DCMAKE_PREFIX_PATH={self.prefix}"
        )
        output_of("cmake", "--build", build)
        self.assert_simulates(build / "simulate")

    def test_a_program_builds_through_pkg_config(self):
        folder = self.library.parent
        flags = output_of(
            "pkg-config", "--cflags", "--libs", "arenite", PKG_CONFIG_PATH=f"{folder}/pkgconfig"
        )
        program = self.work / "simulate"
        output_of(
            os.environ["CC"], EXAMPLES / "library/simulate.c", *shlex.split(flags), "-o", program
        )
        self.assert_simulates(program, LD_LIBRARY_PATH=str(folder))

    def test_the_manual_page_has_every_flag(self):
        page = self.prefix / "share/man/man1/arenite.1"
        self.assertEqual(output_of("groff", "-man", "-ww", "-z", page), "")
        text = output_of("groff", "-man", "-Tascii", "-P-cbou", page)
        for command in "run", "match", "solve", "serve":
            for flag in re.findall(
                r"--[a-z-]+", output_of(self.prefix / "bin/arenite", command, "-h")
            ):
                self.assertIn(flag, text)

    def test_completion(self):
        script = self.prefix / "share/bash-completion/completions/arenite"
        driver = 'source "$0"; COMP_WORDS=(arenite "$@"); COMP_CWORD=$#;'
        driver += '_arenite; echo "${COMPREPLY[@]}"'
        for words, offered in (
            (["s"], "sens solve serve"),
            (["match", "A.DATA", "--me"], "--method --members --memory"),
            (["match", "--method", ""], "lbfgs lm esmda rml"),
            (["solve", "--precond", "=", "i"], "ilu iwz"),
            (["run", "--device", ""], "cpu opencl cuda"),
            (["A.DATA", "--output"], "--output --output-dir"),
            (["run", ""], ""),
        ):
            with self.subTest(words):
                self.assertEqual(output_of("bash", "-c", driver, script, *words).strip(), offered)
