"""Files of sections, read in place, with a checksum for each block of 4,096 bytes.

    | header block | section, padded to whole blocks | ... | checksums, padded |

A reader verifies a block when it first uses it, so a large file opens at once.
docs/formats.md gives the layout byte by byte.
"""

cimport cython
from cpython.memoryview cimport PyMemoryView_GET_BUFFER
from libc.string cimport memcpy, memset

from fewest._system.native cimport checksum, u8, u64

from fewest._system.errors import InputError

cdef enum:
    MAX_SECTIONS = BLOCK // 8 - 5

cdef struct Header:
    char magic[8]
    u64 version
    u64 section_count
    u64 sizes[MAX_SECTIONS]
    u64 checksum_of_checksums
    u64 own_checksum  # of the header with this field zero


cdef const void* address_of(object view) except NULL:
    """Where a memoryview's bytes are, for as long as the view lives."""
    cdef const void* address = PyMemoryView_GET_BUFFER(<memoryview?>view).buf
    return address if address != NULL else <const char*>""


cdef inline size_t blocks_in(size_t size) noexcept nogil:
    return size // BLOCK + (size % BLOCK != 0)


def with_checksums(bytes magic, version, sections):
    """The pieces that, written in order, make a checksummed file."""
    cdef Header header
    cdef u8 last[BLOCK]
    cdef const u8* data
    cdef size_t size, block, number = 0
    views = [memoryview(section).cast("B") for section in sections]
    sums = bytearray(BLOCK * blocks_in(8 * sum([blocks_in(len(view)) for view in views])))
    cdef u64* checksums = <u64*><char*>sums

    memset(&header, 0, BLOCK)
    memcpy(header.magic, <const char*>magic, 8)
    header.version, header.section_count = version, len(views)
    pieces = []
    for index, view in enumerate(views):
        data, size = <const u8*>address_of(view), len(view)
        header.sizes[index] = size
        with nogil:
            for block in range(blocks_in(size)):
                memset(last, 0, BLOCK)
                memcpy(last, data + block * BLOCK, min(<size_t>BLOCK, size - block * BLOCK))
                checksums[number] = checksum(last, BLOCK, number)
                number += 1
        pieces += [view, bytes(blocks_in(size) * BLOCK - size)]
    header.checksum_of_checksums = checksum(<const u8*>checksums, len(sums), 0)
    header.own_checksum = checksum(<const u8*>&header, BLOCK, 0)
    return [(<char*>&header)[:BLOCK], *pieces, sums]


@cython.final
cdef class ChecksummedFile:
    """An open file, over a memory map or bytes. `remedy` ends its error messages."""

    def __init__(self, contents, bytes magic, version, name, remedy):
        cdef Header header
        self.whole, self.name, self.remedy = memoryview(contents), name, remedy
        cdef const u8* start = <const u8*>address_of(self.whole)
        if len(self.whole) < BLOCK:
            raise self.damaged("cut off")
        memcpy(&header, start, BLOCK)
        claimed, header.own_checksum = header.own_checksum, 0
        if header.magic[:8] == magic and header.version > version:
            raise InputError(
                f"{name} has format {header.version}, but this version of Fewest reads formats up "
                f"to {version}. Install a newer version, or build the file again."
            )
        if (header.magic[:8] != magic or claimed != checksum(<const u8*>&header, BLOCK, 0)
                or header.version == 0 or header.section_count > MAX_SECTIONS):
            raise self.damaged()

        self.sections = []
        offset = <object>BLOCK  # a Python int, which no claimed size can overflow
        for size in [header.sizes[index] for index in range(header.section_count)]:
            self.sections.append(self.whole[offset:offset + size])
            offset += <object>blocks_in(size) * BLOCK
        if offset > len(self.whole):
            raise self.damaged("cut off")
        self.block_count = offset // BLOCK - 1
        cdef size_t tail = len(self.whole) - offset
        cdef size_t expected = blocks_in(8 * self.block_count) * BLOCK
        if tail != expected:
            raise self.damaged("cut off" if tail < expected else "damaged")
        self.body = start + BLOCK
        self.checksums = <const u64*>(start + <size_t>offset)
        if checksum(<const u8*>self.checksums, tail, 0) != header.checksum_of_checksums:
            raise self.damaged()
        self.verified_blocks = bytearray(self.block_count + 1)
        self.verified = self.verified_blocks

    def damaged(self, how="damaged"):
        return InputError(f"{self.name} is {how}. {self.remedy.capitalize()}.")

    cdef int verify_block(self, size_t block) except -1 nogil:
        if checksum(self.body + block * BLOCK, BLOCK, block) != self.checksums[block]:
            with gil:
                raise self.damaged()
        # Threads may race to here, but they all write the same value.
        self.verified[block] = True
        return 0

    def verify_all(self):
        with nogil:
            verify(self, self.body, self.block_count * BLOCK)
