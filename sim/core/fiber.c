#include "sim/core/fiber.h"

#include <errno.h>
#include <sys/mman.h>
#include <unistd.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#else
#define __sanitizer_start_switch_fiber(fake_stack, bottom, size) ((void) (fake_stack))
#define __sanitizer_finish_switch_fiber(fake_stack, bottom, size) ((void) (fake_stack))
#define ASAN_UNPOISON_MEMORY_REGION(start, size)
#endif

/* Boost.Context's switch, which has C linkage but only a C++ header. Unlike swapcontext it makes no
 * system call. */
typedef struct {
  void *context;
  void *data;
} Jump;
Jump jump_fcontext(void *context, void *data);
void *make_fcontext(void *top, size_t size, void (*entry)(Jump));

/* Only address space. Wide, so that a large frame does not step over it into another stack. */
#define GUARD_SIZE ((gsize) 1 << 20)

struct Fiber {
  void *context; /* of whichever side is not running */
  char *guard;   /* the stack lies just above */
  gsize stack_size;
  void (*main)(gpointer data);
  gpointer data;
  const void *main_bottom; /* for ASan */
  size_t main_size;
};

static void
enter(Jump jump)
{
  Fiber *fiber = jump.data;

  __sanitizer_finish_switch_fiber(NULL, &fiber->main_bottom, &fiber->main_size);
  fiber->context = jump.context;
  errno = 0;
  fiber->main(fiber->data);
  g_assert_not_reached();
}

Fiber *
fiber_new(gsize stack_size, void (*main)(gpointer data), gpointer data)
{
  const gsize page = (gsize) sysconf(_SC_PAGESIZE);
  const gsize size = (stack_size + page - 1) / page * page;
  char *guard = mmap(NULL, GUARD_SIZE + size, PROT_NONE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);

  if (guard == MAP_FAILED)
    return NULL;
  if (mprotect(guard + GUARD_SIZE, size, PROT_READ | PROT_WRITE) != 0) {
    munmap(guard, GUARD_SIZE + size);
    return NULL;
  }
  /* One touched byte must not cost each of thousands of ranks a huge page. */
  madvise(guard + GUARD_SIZE, size, MADV_NOHUGEPAGE);

  Fiber *fiber = g_new(Fiber, 1);
  *fiber = (Fiber){.context = make_fcontext(guard + GUARD_SIZE + size, size, enter),
                   .guard = guard,
                   .stack_size = size,
                   .main = main,
                   .data = data};
  return fiber;
}

void
fiber_free(Fiber *fiber)
{
  ASAN_UNPOISON_MEMORY_REGION(fiber->guard + GUARD_SIZE, fiber->stack_size);
  munmap(fiber->guard, GUARD_SIZE + fiber->stack_size);
  g_free(fiber);
}

void
fiber_resume(Fiber *fiber)
{
  void *fake_stack = NULL;

  __sanitizer_start_switch_fiber(&fake_stack, fiber->guard + GUARD_SIZE, fiber->stack_size);
  fiber->context = jump_fcontext(fiber->context, fiber).context;
  __sanitizer_finish_switch_fiber(fake_stack, NULL, NULL);
}

void
fiber_suspend(Fiber *fiber)
{
  const int own_errno = errno;
  void *fake_stack = NULL;

  __sanitizer_start_switch_fiber(&fake_stack, fiber->main_bottom, fiber->main_size);
  fiber->context = jump_fcontext(fiber->context, fiber).context;
  __sanitizer_finish_switch_fiber(fake_stack, &fiber->main_bottom, &fiber->main_size);
  errno = own_errno;
}

gboolean
fiber_guards(const Fiber *fiber, const void *address)
{
  return (guintptr) address - (guintptr) fiber->guard < GUARD_SIZE;
}
