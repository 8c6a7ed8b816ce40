"""The tutorial's commands run as they are written, and give what it says."""

import re

from program import EXAMPLES, ROOT
from test_manual import InCheckout, blocks_of


class Tutorial(InCheckout):
    def test_tutorial(self):
        page = "docs/tutorial.md"
        self.assertEqual(blocks_of(page, "yaml"), [(EXAMPLES / "channels/match.yml").read_text()])
        said = self.shell("".join(blocks_of(page, "sh")))
        self.assertRegex(said, r"Misfit before: 217\.\d+\nMisfit after: +(0\.9|1\.0)")

        forecast = [float(cell) for cell in said.splitlines()[-1].split(",")[4:]]
        stated = re.findall(r"\| (\d{3}),000", (ROOT / page).read_text())
        self.assert_all_near(forecast, [1000 * int(n) for n in stated[3:] + stated[:3]], 1500)
