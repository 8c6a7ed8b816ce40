"""Check and time the wave kernels on a device, beside the host. It needs no packages."""

import argparse
import json
import os
import subprocess
import sys
from typing import Any

AGREEMENT = 1e-4  # of the probes, whose values are about 1
STEPS = 64


def run(timer: str, order: int, side: int, layer: int, device: str) -> Any:
    words = map(str, (len(os.sched_getaffinity(0)), order, side, STEPS, layer, device))
    return json.loads(subprocess.check_output([timer, *words]))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("timer", help="the program bench_wave")
    parser.add_argument("device", choices=("cuda", "opencl"))
    parser.add_argument("--side", type=int, default=512, help="default: %(default)s")
    options = parser.parse_args()
    print("Billions of points a second\n Order Layer    Host  Device")
    all_agree = True
    for order, layer in ((2, 0), (4, 0), (8, 0), (16, 0), (8, 20)):
        side = options.side - 2 * layer
        host, device = (
            run(options.timer, order, side, layer, on) for on in ("cpu", options.device)
        )
        pairs = zip(host["probes"], device["probes"], strict=True)
        agrees = all(abs(a - b) <= AGREEMENT for a, b in pairs)
        rates = "".join(
            f"{options.side**3 * STEPS / r['seconds'] / 1e9:8.2f}" for r in (host, device)
        )
        print(f"{order:6}{layer:6}{rates}{'' if agrees else '  The fields differ'}", flush=True)
        all_agree &= agrees
    return 0 if all_agree else 1


if __name__ == "__main__":
    sys.exit(main())
