from typing import Final, final

from fewest._system.memory import Buffer
from fewest._system.watch import Watch
from fewest.words.lexicon import Lexicon

@final
class Linker:
    cliques: Final[Buffer]
    edges: Final[int]
    def run(self) -> None: ...

def find_cliques(
    lexicon: Lexicon, deletions: bool, watch: Watch, threads: int
) -> tuple[list[Buffer], int]: ...
