from typing import final

from fewest._system.memory import Meter

@final
class Frontier:
    def __init__(self, meter: Meter) -> None: ...
