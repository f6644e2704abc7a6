from fewest._system.errors import InputError, LimitReached
from fewest._system.progress import Progress
from fewest.batch.solve_many import solve_many
from fewest.blocks.blocks import Blocks
from fewest.blocks.pieces import Piece, Placement, Position
from fewest.compiler.jit import jit
from fewest.lab.comparison import Comparison, compare
from fewest.lab.heuristics import check_heuristic
from fewest.permutations.permutations import Permutations
from fewest.search.exploring.exploration import Exploration
from fewest.search.exploring.explore import explore
from fewest.search.problem import Problem, replaced
from fewest.search.result import Result
from fewest.search.solve import solve
from fewest.search.stepping import Search
from fewest.tiles.board import Slide
from fewest.tiles.tiles import Tiles
from fewest.words.diameter import Diameter, diameter
from fewest.words.graph.dictionary import UnknownWord
from fewest.words.ladder import Ladder
from fewest.words.ladders.all_shortest import Ladders
from fewest.words.ladders.moves import Edit, Visit
from fewest.words.word_graph import WordGraph

__version__: str
__all__ = [
    "Blocks",
    "Comparison",
    "Diameter",
    "Edit",
    "Exploration",
    "InputError",
    "Ladder",
    "Ladders",
    "LimitReached",
    "Permutations",
    "Piece",
    "Placement",
    "Position",
    "Problem",
    "Progress",
    "Result",
    "Search",
    "Slide",
    "Tiles",
    "UnknownWord",
    "Visit",
    "WordGraph",
    "check_heuristic",
    "compare",
    "diameter",
    "explore",
    "jit",
    "replaced",
    "solve",
    "solve_many",
]
