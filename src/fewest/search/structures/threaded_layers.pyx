"""Layers that grow on threads, and give each state the very id that one thread would.

A round takes the next parents in blocks, and has two phases:

    each thread, for each block that it takes:
        expand the parents
        claim each successor that is new: store it aside, and enter it in the index
        if another thread has claimed that state from a later parent, take the claim over
    count the claims that each block still has, which tells the ids of its states
    each thread, for each of its blocks: move the states to the registry, and correct the index

A claim has a provisional id above those of the registry, and is entered by compare-and-swap. If
anything goes wrong in the first phase, the claims are removed and one thread goes on alone. So an
error comes out just where it would without threads.
"""

cimport cython

from fewest._system.memory cimport Buffer
from fewest._system.native cimport (
    i64, prefetch, read_slot, replace_slot, shared_add, shared_read, shared_write, u32, u64
)
from fewest.search.solver cimport add_counts, allowed_expansions
from fewest.search.space cimport Space, copy_state, same_state
from fewest.search.structures.layers cimport (
    BATCH, Batch, Held, Layers, Link, empty, held_at, hold_successors, prefetch_matches
)
from fewest.search.structures.registry cimport NO_ID, StateRegistry, reserve, state_of
from fewest.search.structures.team cimport Team

from fewest._system.errors import OutOfMemory

cdef enum:
    BLOCK_SUCCESSORS = 2048
    MOST_BLOCKS = 1 << 14
    # For each thread. A long round needs fewer wake-ups, and a short one stays in the cache.
    LEAST_ROOM = 1 << 14
    MOST_ROOM = 1 << 18
    MOST_BYTES = 1 << 23
    LOOK_AHEAD = 16

cdef struct Claim:  # followed by its state
    Link link
    u32 position    # in the index
    u32 is_lost     # to an earlier parent

cdef struct Block:
    i64 lost
    u32 worker
    u32 first, end  # its claims
    u32 first_id
    char gap[40]


@cython.final
cdef class ThreadedLayers(Layers):
    cdef int join(self, Team team) except -1:
        self.team = self.reached.team = team
        self.claims, self.blocks = Buffer(team.limits.budget), Buffer(team.limits.budget)
        return 0

    cdef int grow(self, u32 end) except -1 nogil:
        if self.step == self.step and self.team.is_due(end - self.head, self.solver.expanded):
            with gil:
                if grow_together(self, end):
                    return 0
                self.team.disband()
                self.claims.release()
        return Layers.grow(self, end)


cdef bint grow_together(ThreadedLayers layers, u32 end) except -1:
    """Runs one round. Returns False if that failed, and changed nothing."""
    cdef Worker worker
    cdef bint has_claimed = False
    try:
        plan_round(layers, end)
    except OutOfMemory:
        layers.reached.mend_index()
        return False
    workers = [Worker(layers, space, number) for number, space in enumerate(layers.team.spaces())]
    try:
        layers.team.run([worker.claim_blocks for worker in workers])
        has_claimed = not layers.round.has_failed
    finally:
        if not has_claimed:
            for worker in workers:
                worker.remove_claims()
    if not has_claimed:
        return False
    first_new, count = layers.reached.count, number_blocks(layers)
    try:
        layers.team.run([worker.add_blocks for worker in workers])
    except BaseException:
        layers.reached.slot_count = 0  # The index is half corrected, and `mend_index` rebuilds it.
        raise
    layers.reached.count = count
    for worker in workers:
        layers.found = min(layers.found, worker.found)
        layers.head += worker.expanded
        add_counts(layers.solver, worker.expanded, worker.generated)
    if layers.round.has_failed:  # A goal test raised, but perhaps only after the first goal.
        layers.found = layers.first_sought(layers.space, first_new, count)
    return True


cdef int plan_round(ThreadedLayers layers, u32 end) except -1:
    cdef Round* plan = &layers.round
    cdef i64 threads = len(layers.team.spaces())
    cdef i64 branching = 1 + layers.solver.generated // layers.solver.expanded
    cdef i64 parents = allowed_expansions(layers.solver, end - layers.head)
    plan.claim_size = sizeof(Claim) + layers.space.width * sizeof(u64)
    plan.block_size = max(min(BLOCK_SUCCESSORS // branching, parents // (8 * threads)), 1)
    plan.first = layers.head
    plan.end = layers.head + min(parents, <i64>plan.block_size * MOST_BLOCKS)
    plan.room = max(min(layers.reached.count // (8 * threads), <i64>MOST_ROOM,
                        <i64>(MOST_BYTES // plan.claim_size)), <i64>LEAST_ROOM, 16 * branching)
    plan.blocks_taken = plan.is_full = plan.has_failed = 0
    layers.claims.reserve(threads * plan.room * plan.claim_size)
    layers.blocks.reserve(MOST_BLOCKS * sizeof(Block))
    with nogil:
        reserve(layers.reached, threads * plan.room)
    return 0


cdef u32 number_blocks(ThreadedLayers layers) noexcept:
    """Returns the number of states that the registry will have."""
    cdef Round* plan = &layers.round
    cdef Block* block
    cdef u32 count = layers.reached.count
    cdef i64 index
    plan.blocks_taken = min(plan.blocks_taken, (plan.end - plan.first - 1) // plan.block_size + 1)
    for index in range(plan.blocks_taken):
        block = <Block*>layers.blocks.data + index
        block.first_id = count
        count += block.end - block.first - block.lost
    return count


@cython.final
cdef class Worker:
    """One thread's part in a round."""

    cdef ThreadedLayers layers
    cdef StateRegistry reached
    cdef Batch batch
    cdef Round* plan
    cdef Block* blocks
    cdef char* claims
    cdef u32 number, first_claim, next_claim, found
    cdef i64 expanded, generated
    cdef char gap[64]  # from the next worker

    def __init__(self, ThreadedLayers layers, Space space, u32 number):
        self.layers, self.reached, self.batch = layers, layers.reached, Batch(space)
        self.plan, self.blocks = &layers.round, <Block*>layers.blocks.data
        self.claims, self.number, self.found = layers.claims.data, number, NO_ID
        self.first_claim = self.next_claim = number * self.plan.room

    cdef inline Claim* claim_at(self, u32 index) noexcept nogil:
        return <Claim*>(self.claims + index * self.plan.claim_size)

    def claim_blocks(self):
        try:
            with nogil:
                while self.take_block():
                    pass
        except Exception as error:
            self.give_up()
            self.pass_on_if_final(error)

    cdef int pass_on_if_final(self, error) except -1:
        """The search's own thread also hears of the limits, and of a failing progress function."""
        if self.number == 0 and self.reached.limits.has_raised:
            raise error
        return 0

    cdef void give_up(self) noexcept nogil:
        shared_write(&self.plan.has_failed, True)
        shared_write(&self.plan.is_full, True)

    cdef int take_block(self) except -1 nogil:
        """Returns False once the round is over. A block that is taken is done whole."""
        if self.next_claim - self.first_claim > self.plan.room * 3 // 4:
            shared_write(&self.plan.is_full, True)
        if shared_read(&self.plan.is_full):
            return False
        cdef i64 index = shared_add(&self.plan.blocks_taken, 1) - 1
        cdef i64 parent, first = self.plan.first + index * self.plan.block_size
        cdef i64 end = min(first + self.plan.block_size, self.plan.end)
        if first >= end:
            return False
        cdef Block* block = self.blocks + index
        block.lost, block.worker, block.first = 0, self.number, self.next_claim
        for parent in range(first, end):
            if parent % 16 == 0:
                self.reached.limits.poll()
            self.generated += hold_successors(self.layers, self.batch, parent)
            if (self.batch.count >= BATCH or parent + 1 == end) and not self.claim_batch():
                self.give_up()
                return False
        block.end = self.next_claim
        self.expanded += end - first
        return True

    cdef inline bint claim_batch(self) noexcept nogil:
        """Returns False if there is no room for it."""
        cdef int index
        if self.next_claim - self.first_claim + self.batch.count > self.plan.room:
            return False
        prefetch_matches(self.reached, self.batch)
        for index in range(self.batch.count):
            self.claim(held_at(self.batch, index))
        empty(self.batch)
        return True

    cdef inline void claim(self, const Held* held) noexcept nogil:
        cdef const u64* state = <const u64*>(held + 1)
        cdef u32* slots = self.reached.slots
        cdef u32 mask = NO_ID if self.reached.direct else self.reached.mask
        cdef u32 position = held.code & mask, tag = <u32>(held.code >> 32) & ~mask
        cdef u32 entry, id, settled = self.reached.count
        cdef int width = self.reached.width
        cdef Claim* rival
        cdef Claim* own
        while True:
            entry, rival = read_slot(slots + position), NULL
            if entry:
                id = (entry & mask) - 1
                if id >= settled:
                    rival = self.claim_at(id - settled)
                if not self.reached.direct and (entry & ~mask != tag or not same_state(
                    <u64*>(rival + 1) if rival else state_of(self.reached, id), state, width
                )):
                    position = (position + 1) & mask
                    continue
                if rival == NULL or rival.link.parent <= held.link.parent:
                    return
            own = self.claim_at(self.next_claim)
            own.link, own.position, own.is_lost = held.link, position, False
            copy_state(<u64*>(own + 1), state, width)
            if replace_slot(slots + position, entry, tag | (settled + self.next_claim + 1)):
                break
        self.next_claim += 1
        if rival:
            rival.is_lost = True
            id = (rival.link.parent - self.plan.first) // self.plan.block_size
            shared_add(&self.blocks[id].lost, 1)

    cdef void remove_claims(self) noexcept:
        cdef u32 index
        for index in range(self.first_claim, self.next_claim):
            self.reached.slots[self.claim_at(index).position] = 0

    def add_blocks(self):
        cdef i64 index
        with nogil:
            for index in range(self.plan.blocks_taken):
                if self.blocks[index].worker == self.number:
                    self.add_block(self.blocks + index)
        try:
            with nogil:
                for index in range(self.plan.blocks_taken):
                    if self.blocks[index].worker == self.number and self.found == NO_ID:
                        self.seek(self.blocks + index)
        except Exception as error:
            self.give_up()
            self.pass_on_if_final(error)

    cdef int seek(self, const Block* block) except -1 nogil:
        cdef u32 end = block.first_id + (block.end - block.first - block.lost)
        self.reached.limits.poll()
        self.found = self.layers.first_sought(self.batch.space, block.first_id, end)
        return 0

    cdef void add_block(self, const Block* block) noexcept nogil:
        cdef u32* slots = self.reached.slots
        cdef u32 tag_bits = 0 if self.reached.direct else ~self.reached.mask
        cdef u32 index, id = block.first_id
        cdef const Claim* claim
        for index in range(block.first, block.end):
            prefetch(slots + self.claim_at(min(index + LOOK_AHEAD, self.next_claim - 1)).position)
            claim = self.claim_at(index)
            if not claim.is_lost:
                copy_state(<u64*>state_of(self.reached, id), <u64*>(claim + 1), self.reached.width)
                if self.layers.keeps_links:
                    (<Link*>self.reached.records)[id] = claim.link
                id += 1
                slots[claim.position] = slots[claim.position] & tag_bits | id
