cimport cython

from fewest._system.native cimport u8, u64

cdef enum:
    BLOCK = 4096


@cython.final
cdef class ChecksummedFile:
    cdef readonly list sections
    cdef object whole, name, remedy
    cdef const u8* body
    cdef const u64* checksums
    cdef size_t block_count
    cdef bytearray verified_blocks
    cdef char* verified
    cdef int verify_block(self, size_t block) except -1 nogil


cdef inline int verify(ChecksummedFile file, const void* start, size_t size) except -1 nogil:
    """Checks the blocks under a range of one section, each only the first time."""
    cdef size_t offset = <const u8*>start - file.body, block
    for block in range(offset // BLOCK, (offset + size + BLOCK - 1) // BLOCK):
        if not file.verified[block]:
            file.verify_block(block)
    return 0


cdef const void* address_of(object view) except NULL
