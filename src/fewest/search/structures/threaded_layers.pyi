from typing import final

from fewest.search.structures.layers import Layers

@final
class ThreadedLayers(Layers): ...

@final
class Worker:
    def claim_blocks(self) -> None: ...
    def add_blocks(self) -> None: ...
