from typing import Final, final

from fewest._system.memory import Buffer
from fewest._system.monitor import Monitor
from fewest.words.graph.lexicon import Lexicon

@final
class CliqueFinder:
    cliques: Final[Buffer]
    edges: Final[int]
    def run(self) -> None: ...

def find_cliques(
    lexicon: Lexicon, deletions: bool, monitor: Monitor, threads: int
) -> tuple[list[Buffer], int]: ...
