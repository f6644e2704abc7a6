from typing import final

from fewest._system.memory import MemoryBudget

@final
class Interner:
    def __init__(self, budget: MemoryBudget) -> None: ...
