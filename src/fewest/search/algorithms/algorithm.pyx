"""The loop of every algorithm (Russell and Norvig, chapter 3). They differ in their frontiers.

    while the frontier is not empty:
        node = pop(frontier)
        if node is a goal: return its path
        expand(node), and push its successors

An algorithm keeps all that it knows in fields, never on the C stack, so it can stop after any
expansion and go on later. `run` and `step` differ only in how many they allow.
"""

from libc.math cimport INFINITY, fabs

from fewest._system.memory cimport Buffer, stop
from fewest._system.native cimport NO_LIMIT, i64, u32, u64
from fewest._system.rounding cimport overestimates, slack
from fewest.search.solver cimport Solver, count_expansion, plain_number
from fewest.search.space cimport Space, lasting_label, same_state
from fewest.search.structures.nodes cimport nodes_of, path_to
from fewest.search.structures.registry cimport StateRegistry, state_of

from fewest._system.errors import InputError, quoted, warn


cdef int main_loop(Algorithm search) except -1 nogil:
    while search.expanded < search.pause_at:
        if not search.pop():
            with gil:
                return search.end_with_empty_frontier()
        if search.is_at_goal():
            return succeed(search)
        if search.current_depth == search.depth_limit:
            search.cut_off()
            note_skip(search)
        else:
            count_expansion(search, search.space.stride)
            search.expand()
    return 0


cdef int succeed(Algorithm search) except -1 with gil:
    states, moves, cost = solution_of(search)
    search.whole_costs = isinstance(cost, int)
    if search.whole_costs and not search.space.whole_costs:
        # Moves that were never generated may cost fractions, so the bound may not round up.
        search.lower_bound = int(search.lower_bound)
    search.solved(states, moves, cost, search.exact and search.current_g <= search.cutoff_cost)
    return 0


cdef tuple solution_of(Algorithm search):
    """The states, moves and cost of the path to the current state."""
    search.space.before_claim()
    path, cost = search.path(), search.space.start_cost + search.current_g
    states = [state for state, _, _ in path]
    moves = [
        search.space.move(before, after, label)
        for before, (after, label, _) in zip(states, path[1:])
    ]
    if search.informed and search.admissible and search.space.users_heuristic:
        check_promise(search, path)
    return states, moves, search.space.cost_value(cost)


cdef check_promise(Algorithm search, list path):
    """Withdraws what rests on a user's heuristic, if the path itself shows it to overestimate."""
    cdef Buffer memory = Buffer(search.limits.budget)
    cdef u64* packed
    for state, _, g in path:
        packed = <u64*>memory.zeroed(search.width * sizeof(u64))
        search.space.pack(state, packed)
        estimate, remaining = search.space.estimate(packed), search.current_g - g
        if overestimates(g + estimate, search.current_g, len(path)):
            search.exact, search.admissible, search.lower_bound = False, False, 0
            warn(
                f"The heuristic is not admissible: it gives {estimate:.15g} for {quoted(state)}, "
                f"from which this solution costs only {remaining:.15g}. So the solution is not "
                "proved optimal, and has no lower bound."
            )
            return


cdef object label_between(Space space, before, after, double cost, double total):
    """The label of the move that undoes a backward step, on a path of this total cost."""
    cdef Buffer memory = Buffer(space.limits.budget)
    cdef u64* ends = <u64*>memory.zeroed(2 * space.width * sizeof(u64))
    cdef int index
    space.pack(before, ends)
    space.pack(after, ends + space.width)
    for index in range(space.expand(ends)):
        if (same_state(space.out.states + index * space.width, ends + space.width, space.width)
                and fabs(space.out.costs[index] - cost) <= slack() * total):
            return lasting_label(space, space.out.labels[index])
    raise InputError(
        f"The search came backwards from {quoted(after)} to {quoted(before)}, but no move of that "
        "cost leads forwards. Fix predecessors, or set reversible = False."
    )


cdef class Algorithm(Solver):
    def __init__(self, Space space not None, name, heuristic, method):
        Solver.__init__(self, space.limits, name, heuristic.name)
        self.space, self.width, self.whole_costs = space, space.width, space.whole_costs
        self.informed, self.admissible = heuristic.name is not None, heuristic.admissible
        self.tree_search = method.tree_search
        self.depth_limit, self.cutoff_cost = space.limits.max_depth, INFINITY
        self.current_memory = Buffer(space.limits.budget)

    def run(self):
        proceed(self, NO_LIMIT)

    def step(self):
        proceed(self, self.expanded + 1)

    def status_report(self):
        stage, fields = Solver.status_report(self)
        return stage, fields | {"depth": self.current_depth, "states": self.states_reached()}

    def states_reached(self):
        """None if the search does not keep them."""
        return None

    def last_expanded(self):
        """The state, its g, its h (None without a heuristic), and its depth."""
        return *self.entry(self.current, self.current_g), self.current_depth

    def last_node(self):
        """For `states_to`. None if the search is depth-first, and so keeps no nodes."""
        return None

    def states_to(self, StateRegistry reached, u32 id):
        return [state for state, _, _ in path_to(reached, id)]

    def details(self):
        """Those fields of stepping.Details that are not as by default."""
        return {}

    def next_entries(self, Py_ssize_t count):
        """The (state, g, h) that would be expanded next, if no more were pushed."""
        cdef Buffer start = Buffer(self.limits.budget)
        if self.begun:
            return self.waiting(count)
        self.space.pack(self.space.start, <u64*>start.zeroed(self.width * sizeof(u64)))
        return [self.entry(<u64*>start.data, 0)][:count]

    def successors_of(self, state):
        return [(after, cost) for _, after, cost in self.space.successors(state)]

    cdef list waiting(self, Py_ssize_t count):
        raise NotImplementedError

    cdef tuple entry(self, const u64* state, double g):
        estimate = plain_number(self.space.estimate(state), True) if self.informed else None
        return self.space.unpack(state), self.space.cost_value(g), estimate

    cdef list entries(self, StateRegistry reached, ids):
        return [self.entry(state_of(reached, id), nodes_of(reached)[<u32>id].g) for id in ids]

    cdef int begin(self) except -1:
        raise NotImplementedError

    cdef int pop(self) except -1 nogil:
        with gil:
            raise NotImplementedError

    cdef int expand(self) except -1 nogil:
        with gil:
            raise NotImplementedError

    cdef list path(self):
        raise NotImplementedError

    cdef int is_at_goal(self) except -1 nogil:
        return self.space.is_goal(self.current)

    cdef int cut_off(self) except -1 nogil:
        note_cutoff(self, self.current_g)
        return 0

    cdef int end_with_empty_frontier(self) except -1:
        """That is a proof, unless something was cut off."""
        self.space.before_claim()
        if self.was_cut_off:
            if self.exact:
                prove(self, self.cutoff_cost)
            stop("depth")
        self.unsolvable(
            "Every state within reach was searched"
            f"{', or ruled out by the heuristic' if self.pruned else ''}, and none is a goal."
        )
        return 0


cdef int proceed(Algorithm search, i64 pause_at) except -1:
    search.pause_at = pause_at
    if not search.begun:
        search.begun = True
        search.current = <u64*>search.current_memory.zeroed(search.width * sizeof(u64))
        search.space.pack(search.space.start, search.current)
        search.begin()
    if search.space.compiled:
        with nogil:
            main_loop(search)
    else:
        main_loop(search)
    return 0
