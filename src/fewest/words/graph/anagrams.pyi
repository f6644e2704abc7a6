from fewest._system.memory import Buffer
from fewest._system.monitor import Monitor
from fewest.words.graph.lexicon import Lexicon

def find_anagrams(lexicon: Lexicon, monitor: Monitor) -> tuple[Buffer, int]: ...
