# The compiled problem interface. A state is `width` 64-bit words, and equal states have equal
# words. A Space belongs to one thread of one search, so it may keep scratch memory; other threads
# get a `copy`. A method takes the GIL whenever it returns its `except?` value, so that must be
# rare.

from fewest._system.memory cimport Buffer
from fewest._system.native cimport i64, u32, u64
from fewest.search.limits cimport Limits

cdef enum:
    NO_MARK = 0  # from a space that has nothing to rewind

cdef struct Successors:
    u64* states
    double* costs  # 1 until the space writes another
    u32* labels    # what `move` needs to know, besides the two states
    int* picks     # the indexes of those that the algorithm goes on with
    double* totals  # g + h, from `expand_below`
    int room


cdef class Space:
    cdef Limits limits
    cdef object start, goal     # as Python sees them; a goal only where `reversible`
    cdef int width
    cdef u32 state_count        # if not 0, each state is one word, less than this
    cdef int stride             # expansions between two looks at the clock
    cdef readonly bint compiled  # it calls no Python, so a search of it runs without the GIL
    cdef bint rewinds           # `rewind` is worth calling
    cdef bint updates_estimates  # `expand_below` costs little more than `expand`
    cdef bint prefetches        # `prefetch_states` is worth calling
    cdef readonly double start_cost  # what a solution costs before its first move
    cdef bint equal_costs
    cdef bint unit_costs        # known beforehand to be 1
    cdef bint whole_costs       # known beforehand to be whole numbers
    cdef readonly bint reversible
    cdef bint forward_labels    # those of `expand_backward` name the moves that lead forwards
    cdef bint users_heuristic   # its promise to be admissible is worth checking
    cdef bint needs_moves       # `move` will be asked; exploring has no use for it
    cdef bint labels_expire     # at the next expansion, unless they are kept
    cdef Successors out         # what the last `expand` found
    cdef Buffer out_states, out_costs, out_labels, out_picks, out_totals

    cdef int is_goal(self, const u64* state) except -1 nogil
    cdef int expand(self, const u64* state) except -1 nogil  # fills `out`, and gives the count
    cdef int expand_backward(self, const u64* state) except -1 nogil
    cdef int expand_below(self, const u64* state, const u64* parent, double g, double f,
                          double limit, i64* generated) except -1 nogil
    cdef double estimate(self, const u64* state) except -1 nogil
    cdef void prefetch_states(self, const u64* soon, const u64* later) noexcept nogil

    cdef int pack(self, object state, u64* packed) except -1
    cdef int pack_known(self, object state, u64* packed) except -1  # False if it is none of ours
    cdef object unpack(self, const u64* packed)
    cdef object move(self, object before, object after, u32 label)
    cdef u32 keep_label(self, u32 label) except? 0xFFFFFFFF nogil
    cdef object cost_value(self, double cost)
    cdef int before_claim(self) except -1  # hears that a search is about to state its result

    # For a space whose words stand for objects that it holds. Depth-first search rewinds it to a
    # mark as it backs up, so as to run in little memory; pinned states outlive a rewind.
    cdef u64 mark(self) except? 0xFFFFFFFFFFFFFFFF nogil
    cdef int rewind(self, u64 mark) except -1 nogil
    cdef int pin(self) except -1 nogil

    cdef int make_room(self, int successors) except -1 nogil


cdef inline u32 lasting_label(Space space, u32 label) except? 0xFFFFFFFF nogil:
    """Any label that is stored, or given to `move`, goes through this."""
    return space.keep_label(label) if space.labels_expire else label


cdef inline bint same_state(const u64* one, const u64* other, int width) noexcept nogil:
    cdef int index
    cdef u64 difference = one[0] ^ other[0]
    for index in range(1, width):
        difference |= one[index] ^ other[index]
    return difference == 0


cdef inline void copy_state(u64* target, const u64* source, int width) noexcept nogil:
    # Most states are a word or two, for which a call to memcpy costs more than the copy.
    cdef int index
    target[0] = source[0]
    if width > 1:
        target[1] = source[1]
        for index in range(2, width):
            target[index] = source[index]
