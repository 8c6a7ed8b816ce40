"""Start from a bare Debian 12, made by debootstrap. It needs root, and tries what is committed."""

import shutil
import time
from pathlib import Path

from bench.checks.packages import (
    FROM_C,
    FROM_PYTHON,
    SIMULATE_AND_MATCH,
    call,
    fresh_examples,
    judge_match,
    newest,
)
from bench.checks.verdict import report
from bench.programs import ROOT

INSTALL = "apt-get update && apt-get install -y --no-install-recommends"

# The mounts are private to the command, and end with it.
ENTER = """
mount -t proc proc "$0/proc"
mount --rbind /dev "$0/dev"
mount --rbind /sys "$0/sys"
exec chroot "$0" env -i HOME=/root PATH=/usr/sbin:/usr/bin DEBIAN_FRONTEND=noninteractive \\
    PIP_CERT=/etc/host-certificates.crt bash -ec "$1"
"""

# What this machine needs to reach its package servers.
NETWORK_FILES = {
    "/etc/resolv.conf": "etc/resolv.conf",
    "/etc/hosts": "etc/hosts",
    "/etc/ssl/certs/ca-certificates.crt": "etc/host-certificates.crt",
}


def make_root(work: Path) -> Path:
    root, log = work / "root", work / "log"
    shutil.rmtree(work, ignore_errors=True)
    work.mkdir(parents=True)
    call(["debootstrap", "--variant=minbase", "bookworm", root], work, log)
    for own, inside in NETWORK_FILES.items():
        shutil.copyfile(own, root / inside)
    call(["git", "clone", "--no-local", ROOT, root / "arenite"], work, log)
    return root


def run_inside(root: Path, script: str) -> None:
    call(["unshare", "--mount", "sh", "-ec", ENTER, root, script], root, root.parent / "log")


def check_bare_installs(work: Path) -> list[bool]:
    """First pip with a compiler alone, and then the Debian package of the check `packages`."""
    root = make_root(work)
    by_pip, by_apt = fresh_examples(root / "pip"), fresh_examples(root / "apt")
    pip = "python3 -m venv /venv && . /venv/bin/activate && pip install git+file:///arenite"
    run_inside(root, f"{INSTALL} gcc libc6-dev git python3-venv")
    run_inside(root, f"{pip}\ncd /pip\narenite info > info{SIMULATE_AND_MATCH}{FROM_PYTHON}")
    missing = (by_pip / "info").read_text().count("left out:")

    shutil.copyfile(newest("*.deb"), root / "arenite.deb")
    run_inside(root, f"{INSTALL} /arenite.deb\ncd /apt{SIMULATE_AND_MATCH}")
    run_inside(root, f"{INSTALL} cmake make pkgconf\ncd /apt{FROM_C}")
    return [
        judge_match("A git URL, with only a compiler,", by_pip),
        report(missing > 0, f"There, `arenite info` names {missing} parts that were left out"),
        judge_match("The Debian package", by_apt),
    ]


def check_bare_readme(work: Path) -> list[bool]:
    root, passed = make_root(work), []
    for script in "scripts/demo", "scripts/test":
        start = time.monotonic()
        run_inside(root, f"cd /arenite && {script}")
        passed.append(report(True, f"{script} passes there, in {time.monotonic() - start:.0f} s"))
    return passed
