"""One model, or one linear system, split among ranks."""

import re
import shutil
from pathlib import Path

from agreement import PARAMETERS, TIGHT, AgreementTest, write_busy_deck
from program import ARENITE, DECKS, read_dense, read_record, relative_residual


class Split(AgreementTest):
    ranks = 2

    def elsewhere(self, *words: str | Path, status: int = 0) -> str:
        return self.launch("-np", str(self.ranks), ARENITE, *words, status=status)


class Runs(Split):
    def test_more_ranks_than_layers_or_wells(self) -> None:
        self.ranks = 4
        for solver in ("amg", "smg"):
            deck = write_busy_deck(self.work, (30, 20, 2), days="2*1")
            self.assert_same_run(deck, f"--pressure-solver={solver}")
            split, alone = (read_record(folder) for folder in (self.out, self.work / "here"))
            self.assertEqual(split["split"]["ranks"], 4)
            self.assertGreater(split["split"]["messages"], 0)
            self.assertLess(split["iterations"]["linear"], 1.5 * alone["iterations"]["linear"])

    def test_a_rank_with_no_cells(self) -> None:
        self.ranks = 3
        self.assert_same_run(write_busy_deck(self.work, (2, 1, 2), has_gas=False))

    def test_faults_aquifers_and_limits_on_wells_and_groups(self) -> None:
        self.ranks = 3
        names = "FAULTED_FIELD GROUP_VOIDAGE CARLSON THRESHOLDS CARTER_TRACY TUBING ECONOMIC"
        for name in names.split():
            self.assert_same_run(DECKS / f"{name}.DATA")
            shutil.rmtree(self.out)
            shutil.rmtree(self.work / "here")

    def test_saved_jacobians_are_whole(self) -> None:
        self.assert_same_run(write_busy_deck(self.work, (6, 5, 3), days="1"), "--save-jacobians=99")
        for name in ("step_0001.mtx", "step_0001_rhs.mtx"):
            found, wanted = (
                [
                    line.split()
                    for line in (folder / "jacobians" / name).read_text().splitlines()[1:]
                ]
                for folder in (self.out, self.work / "here")
            )
            self.assertEqual([words[:-1] for words in found], [words[:-1] for words in wanted])
            self.assert_agree(*([float(w[-1]) for w in m[1:]] for m in (found, wanted)), name)

    def test_a_full_disk_ends_all_and_the_run_resumes_on_other_ranks(self) -> None:
        deck = write_busy_deck(self.work, (6, 5, 3), days="10*1")
        words = ("run", deck, "-o", self.out, *TIGHT, "--max-step=0.02", "--checkpoint-every=1e-6")
        self.arenite(*words, "-o", "here")
        whole = (self.work / "here" / "BUSY.csv").stat().st_size

        # Open MPI's shared memory is a file too, so it must do without.
        for ranks, share in ((2, 0.5), (3, 0.9)):
            limited = ("prlimit", f"--fsize={int(share * whole)}", ARENITE, *words, "--resume")
            launcher = ("--mca", "btl", "self,tcp", "--mca", "btl_tcp_if_include", "lo")
            shown = self.launch(*launcher, "-np", str(ranks), *limited, status=1)
            self.assertEqual(shown.count("cannot write"), 1)
            self.assertTrue((self.out / "BUSY.checkpoint").exists())
        self.arenite(*words, "--resume")
        self.assert_same_files(deck)

    def test_a_fault_of_another_rank_is_told_once(self) -> None:
        deck = write_busy_deck(self.work, (6, 5, 3))
        first = ("-np", "1", ARENITE, "run", deck, "-o", self.out)
        shown = self.launch(*first, ":", *first, "--max-step=1", status=2)
        self.assertEqual(len(re.findall("differ from those of rank 0.*\n.*rank 1", shown)), 1)
        shown = self.launch(*first, ":", *first, "--device=cpu:1", status=1)
        self.assertEqual(shown.count("no cpu device number 1"), 1)
        self.assertFalse(self.out.exists())

    def test_no_convergence_has_its_usual_status(self) -> None:
        deck = write_busy_deck(self.work, (3, 2, 2), has_gas=False)
        shown = self.elsewhere("run", deck, "-o", self.out, "--cell-tolerance=1e-300", status=3)
        self.assertEqual(shown.count("no convergence"), 1)
        self.assertEqual(read_record(self.out)["status"], "no_convergence")


class Studies(Split):
    def test_gradients_agree(self) -> None:
        self.ranks = 3
        deck = write_busy_deck(self.work, (7, 5, 4))
        self.assert_same_gradients(deck, "--method=adjoint")
        for method in ("adjoint", "forward"):
            self.assert_same_gradients(deck, f"--method={method}", PARAMETERS)

    def test_one_model_is_matched_by_all_ranks(self) -> None:
        deck = write_busy_deck(self.work, (6, 5, 2), days="10")
        words = ("match", deck, "--obs=obs.csv", "--max-iterations=2", *TIGHT)
        words += ("--set=sensitivity.tolerance=1e-11",)
        self.arenite(*words, "-o", "here")
        self.elsewhere(*words, "-o", self.out)
        split, alone = (read_record(folder) for folder in (self.out, self.work / "here"))
        self.assertEqual(split["split"]["ranks"], 2)
        self.assert_agree(*([r["results"]["final_misfit"]] for r in (split, alone)), "misfit")

    def test_a_failure_in_the_middle_of_another_ranks_run_ends_all(self) -> None:
        deck = write_busy_deck(self.work, (6, 5, 2))
        (self.work / "other").mkdir()
        one = (ARENITE, "sens", deck, f"--obs={self.work}/obs.csv", "-o", "out", "--memory=1K")
        shown = self.launch("-np", "1", *one, ":", "-np", "1", "-wdir", "other", *one, status=1)
        self.assertEqual(len(re.findall("cannot write.*\n.*rank 1", shown)), 1)
        self.assertEqual(read_record(self.out)["status"], "io_error")


class Solves(Split):
    def test_each_preconditioner_with_many_sides(self) -> None:
        self.ranks = 3
        shape, strides, order = (12, 10, 7), (1, 12, 120), 840
        entries = {(i, i): 6.4 for i in range(order)}
        for size, stride in zip(shape, strides, strict=True):
            for i in (i for i in range(order) if i // stride % size > 0):
                entries[i, i - stride], entries[i - stride, i] = -1.2, -0.9
        header = "%%MatrixMarket matrix {} real general\n"
        (self.work / "A.mtx").write_text(
            header.format("coordinate")
            + f"{order} {order} {len(entries)}\n"
            + "".join(f"{i + 1} {j + 1} {value}\n" for (i, j), value in entries.items())
        )
        sides = [[float(i * k % 11 - 5) for i in range(order)] for k in range(1, 11)]
        values = "".join(f"{value}\n" for side in sides for value in side)
        (self.work / "b.mtx").write_text(header.format("array") + f"{order} 10\n" + values)

        for flags in (
            "--precond=block-jacobi --block=2",
            "--precond=ilu --method=gmres",
            "--precond=amg --method=qmr",
            "--precond=cpr --block=2",
            "--precond=smg --grid=12,10,7 --method=bicg",
        ):
            with self.subTest(flags):
                words = ("solve", "A.mtx", "--rhs=b.mtx", "-o", "x.mtx", "--max-iterations=200")
                self.assertEqual(self.elsewhere(*words, *flags.split()).count("converged."), 1)
                for x, b in zip(read_dense(self.work / "x.mtx"), sides, strict=True):
                    self.assertLess(relative_residual(entries, x, b), 1.01e-8)
        self.assertIn("expected sliced", self.elsewhere(*words, "--format=csr", status=2))
