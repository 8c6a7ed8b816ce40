"""`arenite dns` under mpirun, beside one process."""

from flow_cases import CASES, CHANNEL, CUBE, CYLINDER, JET
from flows import FlowTest
from program import ARENITE, read_record

BLOCKS = ([2, 1, 1], [1, 3, 1], [1, 1, 4], [2, 2, 1], [1, 2, 2], [2, 1, 2])


class Ranks(FlowTest):
    def on_ranks(self, ranks: int, *flags: str, status: int = 0) -> str:
        words = ("dns", "case.yaml", "-o", "other", "--threads=1", *flags)
        return self.launch("-np", str(ranks), ARENITE, *words, status=status)

    def test_any_blocks_agree(self):
        for number, (name, case) in enumerate(CASES.items()):
            self.simulate(case)
            for x, y, z in BLOCKS[number % 2 :: 2]:
                blocks = [x, y, z] if "z" in case["mesh"] else [x * z, y, 1]
                with self.subTest(name, blocks=blocks):
                    self.on_ranks(x * y * z, f"--set=ranks.blocks={blocks}")
                    self.assertEqual(read_record(self.work / "other")["settings"]["blocks"], blocks)
                    self.assert_same_results(self.work / "other")

    def test_planes_agree_with_a_choice_by_timing_and_without_symmetry(self):
        self.simulate(CYLINDER, poisson={"tolerance": 1e-13})
        self.on_ranks(3, "--set=poisson.symmetry=false")
        self.assert_same_results(self.work / "other")

    def test_a_run_resumes_on_other_ranks_with_its_statistics(self):
        for case in (CHANNEL, CUBE, JET):
            self.simulate(case)
            self.on_ranks(3, "--set=time.steps=2")
            self.on_ranks(4, "--set=time.steps=4", "--set=ranks.blocks=[2, 1, 2]", "--resume")
            self.arenite("dns", "case.yaml", "-o", "other", "--resume")
            self.assert_same_results(self.work / "other")

    def test_a_fault_on_one_rank_ends_all(self):
        self.write_case(CHANNEL, initial={"temperature": "sqrt(0.9 - z)"})
        said = self.on_ranks(2, "--set=ranks.blocks=[1, 1, 2]", status=2)
        self.assertEqual(said.count("is not finite"), 1)
        self.write_case(CHANNEL, time={"duration": 30, "step": 0.25})
        self.assertEqual(self.on_ranks(2, status=3).count("blew up"), 1)
