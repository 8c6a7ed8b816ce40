"""`python -m arenite` is the `arenite` command, also where that is not on the PATH."""

import os
import sys

from arenite._library import program_path

os.execv(program_path(), ["arenite", *sys.argv[1:]])
