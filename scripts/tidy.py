"""Run clang-tidy on every C source of a configured build, several at a time."""

import json
import os
import re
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


def without_most_variants(sources: list[str]) -> list[str]:
    """Of a kernel file's units, module.variant.c, keep the two that differ in every choice."""
    kept = []
    units: dict[str, dict[int, str]] = {}
    for source in sources:
        if match := re.fullmatch(r"(.*)\.(\d+)\.c", source):
            units.setdefault(match[1], {})[int(match[2])] = source
        else:
            kept.append(source)
    for by_variant in units.values():
        kept += [by_variant[variant] for variant in {min(by_variant), max(by_variant)}]
    return kept


def is_clean(database: str, source: str) -> bool:
    # The build's flags are for GCC, and clang need not know them all.
    lenient = ["-Wno-unknown-warning-option", "-Wno-ignored-optimization-argument"]
    command = ["clang-tidy", "--quiet", "-p", database, source]
    # Most of the analyser's time would go on the last paths of a few large functions.
    quicker = ["-Xclang", "-analyzer-config", "-Xclang", "max-nodes=25000"]
    command += [f"--extra-arg={flag}" for flag in lenient + quicker]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        print(result.stdout + result.stderr, flush=True)
    return result.returncode == 0


def main() -> int:
    commands = first_commands(Path(sys.argv[1]))
    sources = without_most_variants(list(commands))
    processors = len(os.sched_getaffinity(0))
    with tempfile.TemporaryDirectory() as database, ThreadPoolExecutor(processors) as pool:
        Path(database, "compile_commands.json").write_text(json.dumps(list(commands.values())))
        clean = sum(pool.map(lambda source: is_clean(database, source), sources))
    print(f"{clean} of {len(sources)} sources are clean")
    return 0 if clean == len(sources) else 1


if __name__ == "__main__":
    sys.exit(main())
