"""fewest build"""

from fewest._system.errors import counted
from fewest._system.files import named
from fewest.cli import console, options, wordlists
from fewest.cli.statuses import SOLVED
from fewest.words.graph import saved
from fewest.words.word_graph import dictionary_of

ABOUT = (
    "Reads word lists, finds which words are one move apart, and saves that graph. Give the "
    "saved file to --dict, and it opens at once."
)
EXAMPLES = """\
fewest build polish.txt -o polish.graph
fewest build huge names.txt --edits substitute -o mine.graph"""


def main(arguments: list[str]) -> int:
    parser = options.Parser("build", ABOUT, EXAMPLES)
    parser.usage = "%(prog)s FILE... -o OUT.graph [options]"
    parser.add_argument(
        "lists",
        nargs="+",
        metavar="FILE",
        help="the files of word lists, or the names of bundled ones",
    )
    parser.add_argument(
        "-o", "--output", required=True, metavar="OUT.graph", help="the file to save the graph in"
    )
    wordlists.add_arguments(parser, with_dict=False)
    args = parser.parse_intermixed_args(arguments)
    saved.check_target(args.output)
    graph = wordlists.graph_of(args, args.lists, console.Display())
    graph.save(args.output)
    edges = dictionary_of(graph).arrays.edges
    size = f"{counted(len(graph), 'word')} and {counted(edges, 'edge')}"
    console.note(f"Saved {size} in {named(args.output)}.")
    return SOLVED
