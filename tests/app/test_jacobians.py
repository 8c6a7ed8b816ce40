"""The linear systems that a run saves."""

from program import UNEVEN, ProgramTest, read_record


class Jacobians(ProgramTest):
    def run_deck(self, *flags: str) -> list[str]:
        self.arenite("run", UNEVEN, "-o", self.out, *flags)
        return sorted(path.name for path in self.out.glob("jacobians/*"))

    def test_every_nth_step_is_saved_and_the_results_stay(self) -> None:
        self.run_deck()
        self.assertFalse((self.out / "jacobians").exists())
        summary = (self.out / "UNEVEN.csv").read_text()

        names = self.run_deck("--save-jacobians=3")
        record = read_record(self.out)
        steps = range(1, record["iterations"]["time_steps"] + 1, 3)
        self.assertGreater(len(steps), 2)
        self.assertEqual(names, [f"step_{n:04}{end}.mtx" for n in steps for end in ("", "_rhs")])
        self.assertEqual(record["settings"]["save_jacobians"], 3)
        self.assertEqual((self.out / "UNEVEN.csv").read_text(), summary)

    def test_a_saved_system_is_solved_in_blocks(self) -> None:
        *_, matrix, rhs = (self.out / "jacobians" / n for n in self.run_deck("--save-jacobians=3"))
        inputs = read_record(self.out)["inputs"]
        order = 2 * (inputs["active_cells"] + inputs["wells"])
        shown = self.arenite("solve", matrix, "--rhs", rhs, "-o", "X.mtx", "--precond=cpr").stdout
        self.assertRegex(shown, rf"order {order}, .* block size 2")

    def test_a_later_run_removes_only_the_older_systems(self) -> None:
        self.run_deck("--save-jacobians=1")
        mine = ["notes.txt", "step_0001_x.mtx", "step_1.mtx"]
        for name in mine:
            (self.out / "jacobians" / name).write_text("mine")
        first = ["step_0001.mtx", "step_0001_rhs.mtx"]
        self.assertEqual(self.run_deck("--save-jacobians=1000"), sorted(mine + first))
        self.assertEqual(self.run_deck(), mine)

    def test_a_file_in_the_way_matters_only_when_saving(self) -> None:
        self.out.mkdir()
        (self.out / "jacobians").write_text("mine")
        self.run_deck()
        result = self.arenite("run", UNEVEN, "-o", self.out, "--save-jacobians=1", status=1)
        self.assertIn("jacobians: cannot make the folder", result.stderr)
