"""Seeded random inputs: what is written reads back the same, and spelling changes nothing."""

import itertools
import random
import re
from pathlib import Path

import numpy as np
import scipy.io
import scipy.sparse
from program import DECKS
from resdata.grid import Grid
from resdata.resfile import ResdataFile
from samples import SampleTest

import arenite

SEEDS = range(12)
NUMBER = r"(?<![\w*.'+-])\d+\.\d+(?![\w.'])"


def respell_number(text, chance):
    whole, part = text.split(".")
    shifted = f"{whole}{part}{chance.choice('eEdD')}-{len(part)}"
    return chance.choice([text, f"{text}00", f"+{text}", f"0{text}", f"{text}E+00", shifted])


def saved(lines, chance):
    """With any line ends, and perhaps a byte-order mark."""
    end = chance.choice(["\n", "\r\n"])
    return (end.join(lines) + end).encode(chance.choice(["utf-8", "utf-8-sig"]))


def respell_deck(text, chance):
    text = re.sub(r"INCLUDE\n '(.*)' /\n", lambda found: (DECKS / found[1]).read_text(), text)
    text = re.sub("--.*", "", text)
    text = re.sub(NUMBER, lambda found: respell_number(found[0], chance), text)
    text = re.sub(
        r"(?<!\S)(\d)\*(\S*)",
        lambda found: chance.choice([found[0], " ".join([found[2] or "1*"] * int(found[1]))]),
        text,
    )
    lines = []
    for line in text.splitlines():
        if re.fullmatch("[A-Z]+", line):
            line = chance.choice([line, line.lower(), line.title()])
        elif "'" not in line:
            line = re.sub(" +", lambda _: chance.choice([" ", "\t", "   ", " \n "]), line)
        lines.append(line + chance.choice(["", "  ", " -- it's 3/4 °C"]))
        lines += chance.choice([[], [], [""], ["--PORO /"]])
    return saved(lines, chance)


class Spelling(SampleTest):
    def test_decks(self):
        names = ["KILLOUGH", "FAULTED_FIELD", "TUBING", "GROUP_VOIDAGE", "CARTER_TRACY", "BARRIERS"]
        for seed, name in zip(SEEDS, itertools.cycle(names)):
            deck = DECKS / f"{name}.DATA"
            Path("A.DATA").write_bytes(respell_deck(deck.read_text(), random.Random(seed)))
            with self.subTest(name, seed=seed):
                own, clean = (arenite.run(path, threads=1).summary for path in ("A.DATA", deck))
                self.assertTrue(own.equals(clean))

    def test_observations(self):
        model = arenite.Model("SAMPLE.DATA")
        clean = model.fit(observations="observations.csv").observations
        self.assertTrue(model.fit(observations="observations.txt").observations.equals(clean))
        Path("bulk.txt").write_text(
            "SUMMARY { VALUES = observations.csv; WELL P1 { LOCALIZATION { EAST = 1; }; }; };"
        )
        self.assertTrue(model.fit(observations="bulk.txt").observations.equals(clean))
        rows = [line.split(",") for line in Path("observations.csv").read_text().splitlines()]
        for seed in range(40):
            chance = random.Random(seed)
            order, delimiter = chance.sample(range(5), 5), chance.choice(",;\t")
            point = "." if delimiter == "," else chance.choice(".,")
            date = chance.choice([r"\1-\2-\3", r"\3/\2/\1", r"\3 Jan \1", r"\1-\2-\3 00:00:00"])
            lines = chance.choice([[], ["Well tests", ""]])
            for row in rows:
                cells = [re.sub(r"(\d{4})-(..)-(..)", date, row[k]) for k in order]
                cells = [cell.replace(".", point) for cell in cells]
                lines.append(
                    delimiter.join(chance.choice(["{}", '"{}"', " {} "]).format(c) for c in cells)
                )
            Path("a.csv").write_bytes(saved(lines, chance))
            with self.subTest(seed):
                self.assertTrue(model.fit(observations="a.csv").observations.equals(clean))

    def test_cases(self):
        clean = arenite.wave("wave.yaml").gather()
        for seed in SEEDS:
            chance = random.Random(seed)
            sections = re.split(r"\n(?=\w)", Path("wave.yaml").read_text().strip())
            text = "\n".join(chance.sample(sections, len(sections)))
            text = text.replace("0.12", chance.choice(["1.2e-1", ".12", "+0.120", '"0.12"']))
            lines = [line + chance.choice(["", " ", "  # é: [1"]) for line in text.splitlines()]
            Path("a.yaml").write_bytes(saved(chance.choice([[], ["---"]]) + lines, chance))
            with self.subTest(seed):
                self.assertTrue(arenite.wave("a.yaml").gather().equals(clean))


class RoundTrips(SampleTest):
    def test_arrays_through_decks_and_binary_files(self):
        for seed, name in zip(SEEDS, itertools.cycle(["CORNER_POINTS", "BOX_ORDER", "MINPV_WALL"])):
            chance, model = np.random.default_rng(seed), arenite.Model(DECKS / f"{name}.DATA")
            for keyword in chance.choice(["PERMX", "PERMY", "PERMZ", "PORO"], 2, replace=False):
                spread = chance.uniform(1, 1.3 if keyword == "PORO" else 50, model.shape)
                model[keyword] *= np.where(
                    model["ACTNUM"] * chance.random(model.shape) > 0.3, spread, 1
                )
            again = arenite.Model(model.write(f"copy-{seed}"))
            run, is_active = again.run(), model["ACTNUM"].ravel("F") > 0
            rock = ResdataFile(str(run.folder / f"{name}.INIT"))
            self.assertEqual(
                Grid(str(run.folder / f"{name}.EGRID")).get_num_active(), is_active.sum()
            )
            for keyword in "PERMX", "PERMY", "PERMZ", "PORO":
                expected = model[keyword].ravel("F")[is_active]
                for values, share in (
                    (again[keyword].ravel("F")[is_active], 1e-8),
                    (run.cells(keyword).ravel("F")[is_active], 1e-7),
                    (rock[keyword][0].numpy_view(), 1e-7),
                ):
                    np.testing.assert_allclose(values, expected, rtol=share, equal_nan=False)

    def test_numbers_through_matrix_market(self):
        """The identity's solution is exact, so every digit must survive both files."""
        for seed in SEEDS:
            chance = np.random.default_rng(seed)
            size = chance.integers(1, 30)
            b = chance.normal(size=(size, 2)) * 10.0 ** chance.integers(-30, 30, (size, 2))
            identity = scipy.sparse.eye_array(size, format="coo")
            scipy.io.mmwrite("a.mtx", identity, field=chance.choice(["real", "integer", "pattern"]))
            scipy.io.mmwrite("b.mtx", scipy.sparse.coo_array(b) if seed % 2 else b, precision=17)
            self.arenite("solve", "a.mtx", "--rhs=b.mtx", "-o", "x.mtx", "--method=wz")
            self.assertTrue(np.array_equal(scipy.io.mmread("x.mtx"), b), seed)

    def test_states_through_checkpoints(self):
        options = {"threads": 1, "max_step_days": 0.5}
        for seed, name in enumerate(["KILLOUGH", "ECONOMIC", "FETKOVICH", "THRESHOLDS"]):
            model = arenite.Model(DECKS / f"{name}.DATA")
            share = random.Random(seed).uniform(0.6, 0.9)

            def stop(done, _, share=share):
                if done > share:
                    raise InterruptedError

            with self.assertRaises(InterruptedError):
                model.run("out", checkpoint_seconds=1e-9, progress=stop, **options)
            self.assertTrue(Path(f"out/{name}.checkpoint").exists())
            own = model.run("out", resume=True, **options).summary
            self.assertTrue(own.equals(model.run(**options).summary), (name, seed))
