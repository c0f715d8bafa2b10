/* What -fsanitize=thread calls before each load and store, and in place of each atomic. */
#include "sim/program/linked/interface.h"

#include <string.h>

static const MemoryFilter nothing;

static void
ignore(const void *address, size_t size, unsigned flags, const void *site)
{
  (void) address, (void) size, (void) flags, (void) site;
}

static ProgramHooks hooks = {.filter = &nothing, .accessed = ignore, .store_count = &(uint64_t){0}};
/* By an alias, so that each file of a program uses its own. */
extern ProgramHooks fencepost_hooks __attribute__((alias("hooks")));

static inline void
note(const void *address, unsigned flags)
{
  if ((flags & MEMORY_STORE) && hooks.stack_top - (uintptr_t) address >= hooks.stack_size)
    ++*hooks.store_count;
}

/* Hidden, so that calls to them are direct. */
#define HOOK(result, name, parameters)                                                             \
  __attribute__((visibility("hidden"))) result __tsan_##name parameters;                           \
  __attribute__((section(HOOKS_SECTION))) result __tsan_##name parameters

#define REPORT(address, size, flags)                                                               \
  hooks.accessed(address, size, flags, __builtin_return_address(0))

#define REPORT_IF_IN(set, address, size, flags)                                                    \
  do {                                                                                             \
    note(address, flags);                                                                          \
    if (address_set_overlaps(&hooks.filter->set, (uintptr_t) (address), size))                     \
      REPORT(address, size, flags);                                                                \
  } while (0)

/* A plain load or store mostly just extends what its instruction touched before. */
#define EXTEND_OR_REPORT_IF_IN(set, address, size, flags)                                          \
  do {                                                                                             \
    note(address, flags);                                                                          \
    if (address_set_overlaps(&hooks.filter->set, (uintptr_t) (address), size) &&                   \
        !open_run_extend(hooks.open_runs, __builtin_return_address(0), (uintptr_t) (address),      \
                         size))                                                                    \
      REPORT(address, size, flags);                                                                \
  } while (0)

#define ACCESS_HOOKS(kind, size)                                                                   \
  HOOK(void, kind##read##size, (void *address))                                                    \
  {                                                                                                \
    EXTEND_OR_REPORT_IF_IN(loads, address, size, MEMORY_LOAD);                                     \
  }                                                                                                \
  HOOK(void, kind##write##size, (void *address))                                                   \
  {                                                                                                \
    EXTEND_OR_REPORT_IF_IN(stores, address, size, MEMORY_STORE);                                   \
  }                                                                                                \
  HOOK(void, kind##volatile_read##size, (void *address))                                           \
  {                                                                                                \
    REPORT(address, size, MEMORY_LOAD | MEMORY_VOLATILE);                                          \
  }                                                                                                \
  HOOK(void, kind##volatile_write##size, (void *address))                                          \
  {                                                                                                \
    REPORT_IF_IN(stores, address, size, MEMORY_STORE | MEMORY_VOLATILE);                           \
  }

ACCESS_HOOKS(, 1)
ACCESS_HOOKS(, 2)
ACCESS_HOOKS(, 4)
ACCESS_HOOKS(, 8)
ACCESS_HOOKS(, 16)
ACCESS_HOOKS(unaligned_, 2)
ACCESS_HOOKS(unaligned_, 4)
ACCESS_HOOKS(unaligned_, 8)
ACCESS_HOOKS(unaligned_, 16)

HOOK(void, read_range, (void *address, size_t size))
{
  EXTEND_OR_REPORT_IF_IN(loads, address, size, MEMORY_LOAD);
}

HOOK(void, write_range, (void *address, size_t size))
{
  EXTEND_OR_REPORT_IF_IN(stores, address, size, MEMORY_STORE);
}

HOOK(void, vptr_update, (void **address))
{
  REPORT_IF_IN(stores, address, sizeof *address, MEMORY_STORE);
}

HOOK(void, vptr_read, (void **address))
{
  REPORT_IF_IN(loads, address, sizeof *address, MEMORY_LOAD);
}

/* Newer versions of clang rename these. As tail calls they keep the program's return address. */
HOOK(void *, memcpy, (void *to, const void *from, size_t size))
{
  return memcpy(to, from, size);
}

HOOK(void *, memmove, (void *to, const void *from, size_t size))
{
  return memmove(to, from, size);
}

HOOK(void *, memset, (void *to, int byte, size_t size))
{
  return memset(to, byte, size);
}

HOOK(void, init, (void) )
{
}

/* The atomics are also passed the memory order that they need; all get the strongest. */
#define ORDER __ATOMIC_SEQ_CST
#define UPDATE (MEMORY_LOAD | MEMORY_STORE | MEMORY_ATOMIC)

#define UPDATE_HOOK(bits, name, builtin)                                                           \
  HOOK(uint##bits##_t, atomic##bits##_##name, (uint##bits##_t * address, uint##bits##_t operand))  \
  {                                                                                                \
    REPORT(address, sizeof *address, UPDATE);                                                      \
    note(address, UPDATE);                                                                         \
    return builtin(address, operand, ORDER);                                                       \
  }

#define COMPARE_EXCHANGE_HOOK(bits, strength)                                                      \
  HOOK(bool, atomic##bits##_compare_exchange_##strength,                                           \
       (uint##bits##_t * address, uint##bits##_t * expected, uint##bits##_t desired))              \
  {                                                                                                \
    REPORT(address, sizeof *address, UPDATE);                                                      \
    note(address, UPDATE);                                                                         \
    return __atomic_compare_exchange_n(address, expected, desired, false, ORDER, ORDER);           \
  }

#define ATOMIC_HOOKS(bits)                                                                         \
  HOOK(uint##bits##_t, atomic##bits##_load, (uint##bits##_t * address))                            \
  {                                                                                                \
    REPORT(address, sizeof *address, MEMORY_LOAD | MEMORY_ATOMIC);                                 \
    return __atomic_load_n(address, ORDER);                                                        \
  }                                                                                                \
  HOOK(void, atomic##bits##_store, (uint##bits##_t * address, uint##bits##_t value))               \
  {                                                                                                \
    REPORT_IF_IN(stores, address, sizeof *address, MEMORY_STORE | MEMORY_ATOMIC);                  \
    __atomic_store_n(address, value, ORDER);                                                       \
  }                                                                                                \
  HOOK(uint##bits##_t, atomic##bits##_compare_exchange_val,                                        \
       (uint##bits##_t * address, uint##bits##_t expected, uint##bits##_t desired))                \
  {                                                                                                \
    REPORT(address, sizeof *address, UPDATE);                                                      \
    note(address, UPDATE);                                                                         \
    __atomic_compare_exchange_n(address, &expected, desired, false, ORDER, ORDER);                 \
    return expected;                                                                               \
  }                                                                                                \
  UPDATE_HOOK(bits, exchange, __atomic_exchange_n)                                                 \
  UPDATE_HOOK(bits, fetch_add, __atomic_fetch_add)                                                 \
  UPDATE_HOOK(bits, fetch_sub, __atomic_fetch_sub)                                                 \
  UPDATE_HOOK(bits, fetch_and, __atomic_fetch_and)                                                 \
  UPDATE_HOOK(bits, fetch_or, __atomic_fetch_or)                                                   \
  UPDATE_HOOK(bits, fetch_xor, __atomic_fetch_xor)                                                 \
  UPDATE_HOOK(bits, fetch_nand, __atomic_fetch_nand)                                               \
  COMPARE_EXCHANGE_HOOK(bits, strong)                                                              \
  COMPARE_EXCHANGE_HOOK(bits, weak)

ATOMIC_HOOKS(8)
ATOMIC_HOOKS(16)
ATOMIC_HOOKS(32)
ATOMIC_HOOKS(64)

HOOK(void, atomic_thread_fence, (void) )
{
  __atomic_thread_fence(ORDER);
}

HOOK(void, atomic_signal_fence, (void) )
{
}
