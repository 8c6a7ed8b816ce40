"""Install the packages outside the checkout, and use them as their users would."""

import json
import os
import shutil
import subprocess
from pathlib import Path

from bench.checks.verdict import report
from bench.programs import ROOT, Command, ProgramError

DIST = ROOT / "dist"

# Shell commands for a folder that has a copy of examples/.
SIMULATE_AND_MATCH = """
arenite info
arenite examples/channels/CHANNELS.DATA --output-dir=run
arenite match examples/channels/CHANNELS.DATA --obs examples/channels/observations.csv -o match
"""
FROM_PYTHON = """
python - <<END
import arenite
model = arenite.Model("examples/channels/CHANNELS.DATA")
before = model.run().summary["FOPT"].iloc[-1]
model["PORO"] *= 0.8
assert model.run().summary["FOPT"].iloc[-1] < 0.99 * before
model = arenite.Model("examples/ert/LAYERS.DATA")
for parameters in {"permeability": {"per": "layer"}, "wells": {}}, ["permeability", "porosity"]:
    matched = model.match(observations="examples/ert/observations.txt", parameters=parameters)
    assert matched.final_misfit < matched.initial_misfit / 10
END
"""
FROM_C = """
cmake -S examples/library -B by-cmake && cmake --build by-cmake
cc examples/library/simulate.c $(pkg-config --cflags --libs arenite) -o by-pkg-config
by-cmake/simulate examples/thesis/CLOSED.DATA first
./by-pkg-config examples/thesis/CLOSED.DATA second
cmp first/CLOSED.csv second/CLOSED.csv
"""


def call(command: Command, folder: Path, log: Path, path_first: Path | None = None) -> None:
    environment = {name: text for name, text in os.environ.items() if name != "PYTHONPATH"}
    if path_first:
        environment["PATH"] = f"{path_first}:{environment['PATH']}"
    with log.open("a") as output:
        status = subprocess.call(command, cwd=folder, env=environment, stdout=output, stderr=output)
    if status != 0:
        raise ProgramError(f"{command[0]} ended with status {status}; see {log}")


def fresh_examples(folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(ROOT / "examples", folder / "examples")
    return folder


def misfits_in(folder: Path) -> tuple[float, float]:
    results = json.loads((folder / "run.json").read_text())["results"]
    return results["initial_misfit"], results["final_misfit"]


def judge_match(source: str, folder: Path) -> bool:
    before, after = misfits_in(folder / "match")
    return report(after < 1.5, f"{source} simulates, and matches from {before:.1f} to {after:.2f}")


def newest(pattern: str) -> Path:
    return max(DIST.glob(pattern), key=os.path.getmtime)


def check_ert(work: Path, programs: Path) -> bool:
    """ERT's own readers judge its members, and xtgeo opens the grid files of one."""
    study, log = work / "examples" / "ert", work / "ert.log"
    call([programs / "pip", "install", "ert", "xtgeo"], work, log)
    call(["ert", "es_mda", "--disable-monitoring", "study.ert"], study, log, programs)
    match = "arenite match LAYERS.DATA --obs observations.txt -o matched"
    call([*match.split(), "--set=parameters.permeability.per=layer"], study, log, programs)
    judge = [programs / "python", Path(__file__).with_name("ert_study.py")]
    call(judge, study, log)
    found = json.loads((study / "judged.json").read_text())
    before, after = misfits_in(study / "matched")
    text = (
        f"ERT {found['version']} takes the median misfit from {found['before']:.1f} to "
        f"{found['after']:.2f}, and a match on the same file from {before:.1f} to {after:.2f}"
    )
    return report(found["after"] < found["before"] / 10 and after < before / 10, text)


def check_packages(work: Path) -> list[bool]:
    """The wheel, which is built from the source package."""
    log, programs = fresh_examples(work) / "log", work / "environment" / "bin"
    call([ROOT / "scripts" / "package"], ROOT, log)
    call(["/usr/bin/python3", "-m", "venv", programs.parent], work, log)
    call([programs / "pip", "install", newest("*.whl")], work, log)
    call(["bash", "-ec", SIMULATE_AND_MATCH + FROM_PYTHON], work, log, programs)
    return [judge_match("The wheel", work), check_ert(work, programs)]
