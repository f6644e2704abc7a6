from typing import final

from fewest._system.memory import Meter

@final
class Numbering:
    def __init__(self, meter: Meter) -> None: ...
