"""Run each fuzz target for a while. Its corpus and its findings stay in out/fuzz."""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PROGRAMS, OUTPUT = ROOT / "build" / "fuzz" / "tests" / "fuzz", ROOT / "out" / "fuzz"
LIMITS = ["-rss_limit_mb=2048", "-malloc_limit_mb=1024", "-timeout=20", "-max_len=16384"]

# The pages and sources whose words go into each target's dictionary.
VOCABULARIES = {
    "decks": ["docs/keywords.md"],
    "cases": [
        "docs/waves.md",
        "docs/timelapse.md",
        "docs/flow.md",
        "docs/matching.md",
        "docs/parameters.md",
    ],
    "checkpoints": [],
    "eclipse": ["src/wave/timelapse/results.c", "src/view/cells.c", "src/view/summaries.c"],
    "market": ["src/io/market/parser.c"],
    "observations": ["docs/observations.md"],
}
EXTREMES = ["1e308", "-1e308", "1e-320", "2147483647", "4294967296", "nan", "inf", "0*", "1*"]


def in_one_file(deck: Path) -> bytes:
    def included(found: re.Match[bytes]) -> bytes:
        path = deck.parent / os.fsdecode(found[1])
        return path.read_bytes() if path.is_file() else found[0]

    return re.sub(rb"INCLUDE\n +'(.*)' /\n", included, deck.read_bytes())


def further_seeds(target: str) -> Iterator[bytes]:
    """Beside the stored samples."""
    if target == "decks":
        yield from map(in_one_file, sorted(ROOT.glob("tests/**/*.DATA")))
    if target == "cases":
        for path in sorted(ROOT.glob("examples/dns/*.yaml")):
            yield b"flow.yaml\n" + re.sub(rb"cells: \d+", b"cells: 12", path.read_bytes())
    pages = {
        "cases": ["match.yaml", "matching", "parameters"],
        "observations": ["observations.csv", "observations"],
    }
    for page in pages.get(target, [])[1:]:
        text = (ROOT / "docs" / f"{page}.md").read_text()
        for block in text.split("```")[1::2]:
            yield f"{pages[target][0]}\n{block.partition(os.linesep)[2]}".encode()
    yield from map(Path.read_bytes, sorted(ROOT.glob(f"tests/fuzz/findings/{target}/*")))


def prepare(target: str, folder: Path) -> None:
    (folder / "corpus").mkdir(parents=True, exist_ok=True)
    subprocess.run([PROGRAMS / f"replay_{target}", "--seeds", folder / "corpus"], check=True)
    for number, seed in enumerate(further_seeds(target)):
        (folder / "corpus" / f"seed-{number}").write_bytes(seed)
    text = " ".join((ROOT / page).read_text() for page in VOCABULARIES[target])
    quoted = " ".join(re.findall(r'`[^`]*`|"[^"\n]*"|\b[A-Z][A-Z_0-9-]+\b', text))
    words = {*re.findall(r"[A-Za-z][\w-]+", quoted, re.ASCII), *EXTREMES}
    (folder / "words").write_text("".join(f'"{word}"\n' for word in sorted(words)))


def fuzz(target: str, minutes: float) -> bool:
    """It goes on after a finding, in a new process."""
    folder = OUTPUT / target
    prepare(target, folder)
    flags = [f"-max_total_time={round(60 * minutes)}", f"-dict={folder / 'words'}", *LIMITS]
    flags += ["-fork=1", "-ignore_crashes=1", "-ignore_timeouts=1", "-ignore_ooms=1"]
    command = [
        PROGRAMS / f"fuzz_{target}",
        *flags,
        f"-artifact_prefix={folder}/",
        folder / "corpus",
    ]
    in_memory = "/dev/shm" if os.access("/dev/shm", os.W_OK) else None
    with tempfile.TemporaryDirectory(dir=in_memory) as scratch, (folder / "log").open("w") as log:
        subprocess.call(list(map(str, command)), stderr=log, env={**os.environ, "TMPDIR": scratch})
    tallies = re.findall(r"#(\d+): cov: (\d+)", (folder / "log").read_text(errors="replace"))
    inputs, edges = tallies[-1] if tallies else (0, 0)
    kinds = ("crash", "leak", "oom", "timeout")
    found = [path for kind in kinds for path in folder.glob(f"{kind}-*")]
    print(
        f"{target}: {inputs} inputs, {edges} edges, {len(found)} findings in {folder}", flush=True
    )
    return bool(tallies) and not found


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/fuzz", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=VOCABULARIES, default=VOCABULARIES)
    parser.add_argument("--minutes", type=float, default=20, help="for each (default: 20)")
    options = parser.parse_args()
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        clean = list(pool.map(lambda target: fuzz(target, options.minutes), options.only))
    return 0 if all(clean) else 1


if __name__ == "__main__":
    sys.exit(main())
