"""A folder includes only those that the table of docs/design.md lists above it."""

import re
import unittest

from program import ROOT


def folders_included_by(folder: str) -> set[str]:
    text = "".join(path.read_text() for path in (ROOT / folder).rglob("*.[ch]"))
    return set(re.findall(r'#include "(\w+)/', text))


class Layers(unittest.TestCase):
    def test_the_library_includes_upwards_only(self):
        layers = re.findall(r"^\| `src/(\w+)/`", (ROOT / "docs/design.md").read_text(), re.M)
        self.assertCountEqual(layers, (path.name for path in ROOT.glob("src/*") if path.is_dir()))
        for depth, layer in enumerate(layers):
            allowed = {"arenite", *layers[: depth + 1]}
            self.assertEqual(folders_included_by(f"src/{layer}") - allowed, set(), layer)

    def test_the_program_uses_only_public_headers(self):
        self.assertEqual(folders_included_by("app"), {"arenite"})
