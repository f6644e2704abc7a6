from fewest._system.errors import InputError
from fewest._system.watch import Progress
from fewest.blocks.blocks import Blocks
from fewest.blocks.pieces import Piece, Placement, Position
from fewest.lab.comparison import Comparison, compare
from fewest.search.batch import solve_many
from fewest.search.problem import Problem
from fewest.search.result import Result
from fewest.search.solving import Search, solve
from fewest.tiles.board import Slide
from fewest.tiles.tiles import Tiles
from fewest.words.diameter import Diameter, diameter
from fewest.words.graph import WordGraph
from fewest.words.ladder import Ladder, Visit
from fewest.words.shortest import Ladders
from fewest.words.spelling import Edit

__version__: str
__all__ = [
    "Blocks",
    "Comparison",
    "Diameter",
    "Edit",
    "InputError",
    "Ladder",
    "Ladders",
    "Piece",
    "Placement",
    "Position",
    "Problem",
    "Progress",
    "Result",
    "Search",
    "Slide",
    "Tiles",
    "Visit",
    "WordGraph",
    "compare",
    "diameter",
    "solve",
    "solve_many",
]
