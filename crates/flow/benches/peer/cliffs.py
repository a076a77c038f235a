"""Hunts for cliffs: networks on which `flow` takes over 50 ms, and over three times what a peer takes.

The peer is the quicker of ac-library-rs and LEMON on that mix. For `steps`, which asks for one unit
at a time, it is the textbook's method. It needs g++ and liblemon-dev.

usage: cliffs.py FIRST_SEED COUNT [QUESTION...]
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import geometric_mean
from typing import NamedTuple

from mixes import mix

HERE = Path(__file__).resolve().parent
NOTICEABLE, TIMES, OUR_CUT_OFF, PEERS_CUT_OFF = 0.05, 3, 3.0, 1.0
# For each question of asked.rs: the nodes, the peer's question, and LEMON's method.
QUESTIONS = {
    "max": (20_000, "peer-max", "preflow"),
    "cost": (10_000, "peer-cost", "simplex"),
    "supply": (10_000, "peer-cost", "simplex"),
    "feasible": (20_000, "peer-max", "preflow"),
    "slope": (2_000, "peer-cost", None),
    "steps": (2_000, "peer-steps", None),
}


class Run(NamedTuple):
    seconds: float
    # None if it was cut off.
    answer: list[str] | None


def build(folder: Path) -> tuple[str, str]:
    cargo = ["cargo", "bench", "--quiet", "--bench=peer", "--no-run", "--message-format=json"]
    messages = subprocess.run(cargo, cwd=HERE, check=True, stdout=subprocess.PIPE).stdout.splitlines()
    driver = [path for line in messages if (path := json.loads(line).get("executable"))][-1]
    subprocess.run(["g++", "-O2", "-w", HERE / "lemon.cpp", "-o", folder / "lemon"], check=True)
    return driver, str(folder / "lemon")


def timed(text: str, cut_off: float, *command: str) -> Run:
    try:
        done = subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True, timeout=cut_off)
    except subprocess.TimeoutExpired:
        return Run(cut_off, None)
    *answer, seconds = done.stdout.split()
    return Run(float(seconds), answer)


def race(question: str, text: str, driver: str, lemon: str) -> tuple[float, float]:
    """Our seconds and the quicker peer's. One that is cut off counts as if it had just finished."""
    _, peer_question, method = QUESTIONS[question]
    ours = timed(text, OUR_CUT_OFF, driver, "--ask", question)
    peers = [timed(text, PEERS_CUT_OFF, lemon, method)] if method else []
    # Twice the time of the first peer leaves the second enough to start and read.
    cut_off = min([PEERS_CUT_OFF] + [0.1 + 2 * peer.seconds for peer in peers])
    peers.append(timed(text, cut_off, driver, "--ask", peer_question))
    if len({str(run.answer) for run in [ours, *peers] if run.answer}) > 1:
        sys.exit(f"the answers differ: {ours} against {peers}")
    return ours.seconds, min(peer.seconds for peer in peers)


def main(seeds: range, questions: list[str]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        programs = build(Path(folder))
        for question in questions:
            ratios, noticeable = [], []
            for seed in seeds:
                name, text = mix(seed, QUESTIONS[question][0])
                ours, peer = race(question, text, *programs)
                ratios.append(ours / peer)
                if ours > NOTICEABLE:
                    noticeable.append(ours / peer)
                    if ours > TIMES * peer:
                        print(f"  {seed} ({name}): {ours * 1000:.0f} ms against {peer * 1000:.1f}", flush=True)
            worst = f"{max(noticeable):.1f}x" if noticeable else "none"
            cliffs = sum(ratio > TIMES for ratio in noticeable)
            print(f"{question}: {cliffs} cliffs. Our time over the peer's: mean {geometric_mean(ratios):.2f}x, "
                  f"worst {max(ratios):.1f}x, worst over 50 ms {worst}", flush=True)


if __name__ == "__main__":
    if len(sys.argv) < 3 or not set(sys.argv[3:]) <= set(QUESTIONS):
        sys.exit(__doc__)
    first = int(sys.argv[1])
    main(range(first, first + int(sys.argv[2])), sys.argv[3:] or list(QUESTIONS))
