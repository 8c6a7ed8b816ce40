"""Run clang-tidy on every C source of a configured build, several at a time."""

import json
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path


def first_commands(build: Path) -> dict[str, dict[str, str]]:
    """One command for each source: a kernel file has one for every instruction set."""
    commands: dict[str, dict[str, str]] = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        commands.setdefault(entry["file"], entry)
    return commands


def is_clean(database: str, source: str) -> bool:
    # The build's flags are for GCC, and clang need not know them all.
    lenient = ["-Wno-unknown-warning-option", "-Wno-ignored-optimization-argument"]
    command = ["clang-tidy", "--quiet", "-p", database, source]
    command += [f"--extra-arg={flag}" for flag in lenient]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        print(result.stdout + result.stderr, flush=True)
    return result.returncode == 0


def main() -> int:
    commands = first_commands(Path(sys.argv[1]))
    processors = len(os.sched_getaffinity(0))
    with tempfile.TemporaryDirectory() as database, ThreadPoolExecutor(processors) as pool:
        Path(database, "compile_commands.json").write_text(json.dumps(list(commands.values())))
        clean = sum(pool.map(lambda source: is_clean(database, source), commands))
    print(f"{clean} of {len(commands)} sources are clean")
    return 0 if clean == len(commands) else 1


if __name__ == "__main__":
    sys.exit(main())
