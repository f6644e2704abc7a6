# The integer types, and the helpers of csrc/.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t

ctypedef uint8_t u8
ctypedef uint16_t u16
ctypedef uint32_t u32
ctypedef uint64_t u64
ctypedef int32_t i32
ctypedef int64_t i64

cdef extern from "<stdint.h>":
    const u32 UINT32_MAX
    const i64 NO_LIMIT "INT64_MAX"

cdef extern from "platform.h" nogil:
    int lowest_bit(u64 bits)  # bits must not be 0
    u64 swap_bytes(u64 bits)
    void prefetch(const void* address)
    i64 shared_add(i64* number, i64 amount)  # atomic; gives the sum
    i64 shared_read(const i64* number)
    void shared_write(i64* number, i64 value)
    u32 read_slot(const u32* slot)
    bint replace_slot(u32* slot, u32 expected, u32 value)  # atomic; False if it held another
    void release_slot(u32* slot)                           # sets it to 0, after all earlier writes
    double clock_seconds()
    i64 installed_memory()
    i64 resident_memory()
    void prefer_huge_pages(void* memory, size_t size)

cdef extern from "bits.h" nogil:
    int count_bits(u64 bits)
    void transpose_bits(u64* rows)
    u64 load_word(const void* address)
    u64 mix(u64 hash, u64 word)
    u64 hash_words(const u64* words, int count)
    u64 checksum(const u8* bytes, size_t size, u64 seed)
