"""Writes down a library's public functions and types: interface.py LIBRARY FILE."""

import subprocess
import sys
from pathlib import Path

HEADERS = Path(__file__).resolve().parents[2] / "include" / "arenite"


def record(library, file):
    options = ["--headers-dir", HEADERS, "--drop-private-types", "--exported-interfaces-only"]
    options += ["--drop-undefined-syms", "--no-architecture", "--no-elf-needed", "--no-show-locs"]
    options += ["--no-corpus-path", "--no-comp-dir-path", "--short-locs", "--type-id-style", "hash"]
    subprocess.run(["abidw", *options, "--out-file", file, library], check=True)


if __name__ == "__main__":
    record(*sys.argv[1:])
