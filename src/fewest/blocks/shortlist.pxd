# What the beam searches have in common: the best few boards, and the moves that led to each.

from libc.string cimport memmove

from fewest._system.memory cimport Buffer, append
from fewest._system.native cimport u32
from fewest.search.structures.bitboard cimport covers
from fewest.blocks.rules cimport Board, Rules
from fewest.search.structures.registry cimport NO_ID

cdef struct Node:
    Board board
    double g, f
    u32 last_step  # NO_ID at the start
    u32 clears     # for `score`: the moves that have cleared lines, while g has the points

cdef struct Step:
    u32 move, previous

cdef struct Shortlist:  # the nodes with the least f, in order
    Node* nodes
    int size, width


cdef inline bint has_room_for(const Shortlist* shortlist, double f) noexcept nogil:
    return shortlist.size < shortlist.width or f < shortlist.nodes[shortlist.size - 1].f


cdef inline Node* insert(Shortlist* shortlist, const Node* node) noexcept nogil:
    """Gives its place; NULL if it is not among the best, or is there already."""
    if not has_room_for(shortlist, node.f):
        return NULL
    cdef int place = shortlist.size, other
    while place and shortlist.nodes[place - 1].f > node.f:
        place -= 1
    for other in range(place - 1, -1, -1):
        if shortlist.nodes[other].f < node.f:
            break
        if (covers(shortlist.nodes[other].board.filled, node.board.filled)
                and covers(node.board.filled, shortlist.nodes[other].board.filled)):
            return NULL
    shortlist.size = min(shortlist.size + 1, shortlist.width)
    memmove(shortlist.nodes + place + 1, shortlist.nodes + place,
            (shortlist.size - 1 - place) * sizeof(Node))
    shortlist.nodes[place] = node[0]
    return shortlist.nodes + place


cdef inline int add_step(Buffer steps, Node* node, u32 move) except -1 nogil:
    (<Step*>append(steps, sizeof(Step)))[0] = Step(move=move, previous=node.last_step)
    node.last_step = steps.size // sizeof(Step) - 1
    return 0


cdef inline tuple replay_steps(Rules rules, Board start, Buffer steps, u32 last_step):
    """The states, moves and cost of the way to a node."""
    cdef Buffer memory = Buffer(steps.budget)
    cdef u32 step = last_step
    cdef int length = 0, place
    while step != NO_ID:
        length, step = length + 1, (<Step*>steps.data)[step].previous
    cdef u32* moves = <u32*>memory.resize(length * sizeof(u32))
    for place in reversed(range(length)):
        moves[place] = (<Step*>steps.data)[last_step].move
        last_step = (<Step*>steps.data)[last_step].previous
    return rules.replay(start, moves, length)
