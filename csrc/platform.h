/* All that depends on the compiler or the operating system, each with its MSVC spelling. */
#ifndef FEWEST_PLATFORM_H
#define FEWEST_PLATFORM_H

#include <setjmp.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "Fewest's packed states and files need a little-endian processor."
#endif

#ifdef _MSC_VER
#include <intrin.h>
#include <stdlib.h>

static inline int lowest_bit(uint64_t bits) {
    unsigned long index;
    _BitScanForward64(&index, bits);
    return (int)index;
}
static inline int highest_bit(uint64_t bits) {
    unsigned long index;
    _BitScanReverse64(&index, bits);
    return (int)index;
}
#define ALWAYS_INLINE __forceinline
#define NO_INLINE __declspec(noinline)
#define NO_RETURN __declspec(noreturn)
#define stack_position() ((uintptr_t)_AddressOfReturnAddress())
static inline uint64_t swap_bytes(uint64_t bits) { return _byteswap_uint64(bits); }
#ifdef _M_ARM64
static inline void prefetch(const void *address) { __prefetch(address); }
#else
static inline void prefetch(const void *address) {
    _mm_prefetch((const char *)address, _MM_HINT_T0);
}
#endif
static inline int64_t shared_add(int64_t *number, int64_t amount) {
    return _InterlockedExchangeAdd64(number, amount) + amount;
}
static inline int64_t shared_read(const int64_t *number) { return *(const volatile int64_t *)number; }
static inline void shared_write(int64_t *number, int64_t value) {
    _InterlockedExchange64(number, value);
}
static inline uint32_t read_slot(const uint32_t *slot) {
    uint32_t value = (uint32_t)__iso_volatile_load32((const volatile int *)slot);
#ifdef _M_ARM64
    __dmb(_ARM64_BARRIER_ISH);
#endif
    _ReadWriteBarrier();
    return value;
}
static inline int replace_slot(uint32_t *slot, uint32_t expected, uint32_t value) {
    return (uint32_t)_InterlockedCompareExchange((volatile long *)slot, value, expected) == expected;
}
static inline void release_slot(uint32_t *slot) { _InterlockedExchange((volatile long *)slot, 0); }

#else

static inline int lowest_bit(uint64_t bits) { return __builtin_ctzll(bits); }
static inline int highest_bit(uint64_t bits) { return 63 - __builtin_clzll(bits); }
#define ALWAYS_INLINE inline __attribute__((always_inline))
#define NO_INLINE __attribute__((noinline))
#define NO_RETURN __attribute__((noreturn))
#define stack_position() ((uintptr_t)__builtin_frame_address(0))
static inline uint64_t swap_bytes(uint64_t bits) { return __builtin_bswap64(bits); }
static inline void prefetch(const void *address) {
    __builtin_prefetch(address);
    __asm__ volatile(""); /* Else gcc drops the calls of a function that does nothing but this. */
}
static inline int64_t shared_add(int64_t *number, int64_t amount) {
    return __atomic_add_fetch(number, amount, __ATOMIC_RELAXED);
}
static inline int64_t shared_read(const int64_t *number) {
    return __atomic_load_n(number, __ATOMIC_RELAXED);
}
static inline void shared_write(int64_t *number, int64_t value) {
    __atomic_store_n(number, value, __ATOMIC_RELAXED);
}
/* A thread that reads a slot also sees all that its writer wrote before replacing it. */
static inline uint32_t read_slot(const uint32_t *slot) {
    return __atomic_load_n(slot, __ATOMIC_ACQUIRE);
}
static inline int replace_slot(uint32_t *slot, uint32_t expected, uint32_t value) {
    return __atomic_compare_exchange_n(slot, &expected, value, 0, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE);
}
static inline void release_slot(uint32_t *slot) { __atomic_store_n(slot, 0, __ATOMIC_RELEASE); }

#endif

/* A jump out of nested calls, of which some are code that `jit` has made. */
typedef struct { jmp_buf registers; } Jump;
#ifdef _WIN32
#define set_jump(jump) setjmp((jump).registers)
NO_RETURN static inline void jump_back(Jump *jump) {
    /* Without a frame, longjmp does not unwind the stack, which that code has no tables for. */
    ((_JUMP_BUFFER *)jump->registers)->Frame = 0;
    longjmp(jump->registers, 1);
}
#else
#define set_jump(jump) _setjmp((jump).registers) /* It saves no signal mask, which is slow. */
NO_RETURN static inline void jump_back(Jump *jump) { _longjmp(jump->registers, 1); }
#endif

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
#include <psapi.h>

static inline double clock_seconds(void) {
    LARGE_INTEGER ticks, frequency;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&frequency);
    return (double)ticks.QuadPart / (double)frequency.QuadPart;
}
static inline int64_t installed_memory(void) {
    MEMORYSTATUSEX status = {sizeof status};
    GlobalMemoryStatusEx(&status);
    return (int64_t)status.ullTotalPhys;
}
static inline int64_t resident_memory(void) {
    PROCESS_MEMORY_COUNTERS counters;
    K32GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters);
    return (int64_t)counters.WorkingSetSize;
}

#else
#include <stdio.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>
#ifdef __APPLE__
#include <mach/mach.h>
#endif

static inline double clock_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}
static inline int64_t installed_memory(void) {
    return (int64_t)sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
}
static inline int64_t resident_memory(void) {
#ifdef __linux__
    long pages = 0;
    FILE *statistics = fopen("/proc/self/statm", "r");
    if (statistics) {
        if (fscanf(statistics, "%*s %ld", &pages) != 1) pages = 0;
        fclose(statistics);
    }
    return (int64_t)pages * sysconf(_SC_PAGESIZE);
#elif defined(__APPLE__)
    struct mach_task_basic_info task;
    mach_msg_type_number_t count = MACH_TASK_BASIC_INFO_COUNT;
    int failed = task_info(mach_task_self(), MACH_TASK_BASIC_INFO, (task_info_t)&task, &count);
    return failed ? 0 : (int64_t)task.resident_size;
#else
    struct rusage usage; /* The BSDs tell only the peak, in kilobytes. */
    getrusage(RUSAGE_SELF, &usage);
    return (int64_t)usage.ru_maxrss * 1024;
#endif
}

#endif

/* Large tables are read at random; huge pages spare them most page faults and TLB misses. */
static inline void prefer_huge_pages(void *memory, size_t size) {
#ifdef MADV_HUGEPAGE
    /* Advise whole pages: a mapping that is advised in part splits, and realloc must then copy. */
    uintptr_t lead = (uintptr_t)memory % (uintptr_t)sysconf(_SC_PAGESIZE);
    madvise((char *)memory - lead, size + lead, MADV_HUGEPAGE);
#else
    (void)memory;
    (void)size;
#endif
}

#endif
