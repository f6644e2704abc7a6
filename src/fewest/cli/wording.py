"""The library's messages name its arguments, in backticks. The command's name its flags."""

import re

ARGUMENT = r'`(\w+)(?:="([\w-]+)")?`'
FLAGS = (
    *("max_depth", "max_expanded", "max_seconds", "max_memory", "jobs", "seed", "depth", "length"),
    *("edits", "encoding", "column", "via", "avoid", "familiar", "diamonds", "filled"),
    *("boxes", "spelling", "clean", "anagrams", "symbols", "target", "common", "metric"),
    "width",
    "distinct",
)
IRREGULAR = {
    '`algorithm="quick"`': "--quick",
    "`column=1`": "--column 1",
    "`fewest.jit`": "--jit",
    "as the `goal`": "with --goal",
    "`solve_many`": "--batch",
    "`names=False`": "--no-names",
    **{f'`WordGraph("{name}")`': f"--dict {name}" for name in ("small", "medium", "large", "huge")},
}


def in_flags(message: str) -> str:
    for argument, flag in IRREGULAR.items():
        message = message.replace(argument, flag)
    return re.sub(ARGUMENT, flag_for, message)


def flag_for(argument: re.Match[str]) -> str:
    name, value = argument.groups()
    flag = f"--{name.replace('_', '-')}"
    # The others, such as `goal`, may have come from a file or from --algorithms.
    return f"{flag} {value}" if value else flag if name in FLAGS else name
