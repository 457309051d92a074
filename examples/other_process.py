"""Seats and rates a program in another process: `python examples/other_process.py [COMMAND...]`.

The program reads a view as one line of JSON, and answers with one of its legal moves on a line. It can be
written in any language. Without a command, this file plays that part too.
"""

import json
import subprocess
import sys

import beastbar as bb


def answer_views() -> None:
    """The other side: it plays its strongest card, which is listed last."""
    for line in sys.stdin:
        print(json.loads(line)["legal_moves"][-1], flush=True)


def rate(command: list[str]) -> bb.Rating:
    """Games are played side by side, so the program must go by each view alone."""
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as program:

        def ask(view: bb.View, rng: object) -> str:
            print(json.dumps(view.to_dict()), file=program.stdin, flush=True)
            if not (answer := program.stdout.readline()):
                raise SystemExit(f"{command[0]} ended without an answer")
            return answer.strip()

        return bb.rating(ask, deals=100)


if __name__ == "__main__":
    if sys.argv[1:] == ["--answer"]:
        answer_views()
    else:
        print(rate(sys.argv[1:] or [sys.executable, __file__, "--answer"]))
