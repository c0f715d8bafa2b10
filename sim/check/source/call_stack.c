#include "sim/check/source/call_stack.h"

#include "sim/base/hash.h"
#include "sim/base/id_map.h"
#include "sim/check/source/binaries.h"
#include "sim/check/source_lines.h"

#include <dwarf.h>
#include <stdlib.h>

#ifdef __x86_64__
#define KNOWS_FRAMES TRUE
#else
#define KNOWS_FRAMES FALSE
#endif

/* DWARF's numbers. */
#define REGISTER_RBP 6
#define REGISTER_RSP 7

#define RECENT_RULES 2048

/* How to get from a function, at one of its calls, to its caller. */
typedef struct {
  Site original;
  int base;        /* the register that the frame's top is found by; 0 if there is no such rule */
  gint64 offset;   /* from that */
  gint64 saved_at; /* where the caller's rbp is, from the top; 0 if the register still has it */
} UnwindRule;

static IdMap rules; /* by site, in the original */
static struct {
  Site site;
  UnwindRule rule;
} recent[RECENT_RULES];

static void
read_rule(Dwarf_Frame *frame, UnwindRule *rule)
{
  Dwarf_Op room[3], *top, *saved;
  size_t top_length, saved_length;

  if (dwarf_frame_cfa(frame, &top, &top_length) != 0 || top_length != 1 ||
      top->atom != DW_OP_bregx || (top->number != REGISTER_RBP && top->number != REGISTER_RSP) ||
      dwarf_frame_register(frame, REGISTER_RBP, room, &saved, &saved_length) != 0)
    return;
  if (saved_length == 2 && saved[0].atom == DW_OP_call_frame_cfa)
    rule->saved_at = (gint64) saved[1].number;
  else if (saved_length != 0)
    return;
  rule->base = (int) top->number;
  rule->offset = (gint64) top->number2;
}

static const UnwindRule *
find_rule(Site site)
{
  const char *original = source_original(site);
  UnwindRule *rule = id_map_find(&rules, (gintptr) original);

  if (rule != NULL)
    return rule;
  const Binary *binary = binary_holding(original - 1);
  Dwarf_Frame *frame = NULL;
  rule = g_new0(UnwindRule, 1);
  rule->original = source_is_users(site) ? original : NULL;
  if (binary != NULL &&
      dwarf_cfi_addrframe(binary->cfi, (guintptr) original - 1 - binary->bias, &frame) == 0)
    read_rule(frame, rule);
  free(frame);
  id_map_set(&rules, (gintptr) original, rule);
  return rule;
}

static inline const UnwindRule *
rule_at(Site site)
{
  const guint slot = ((guintptr) site ^ (guintptr) site >> 12) % RECENT_RULES;

  if (recent[slot].site != site) {
    recent[slot].site = site;
    recent[slot].rule = *find_rule(site);
  }
  return &recent[slot].rule;
}

/* Asking for its frame's address gives this function the layout that the walk starts from. Nothing
 * is read outside the stack, whatever a smashed one or a coroutine's holds. */
__attribute__((noinline, no_sanitize("address"))) void
call_stack_take(CallStack *stack, guintptr limit, guintptr top)
{
  const guintptr *own = __builtin_frame_address(0);
  guintptr rsp = (guintptr) (own + 2), rbp = own[0];
  int count = 0;

  stack->bottom = rsp;
  while (KNOWS_FRAMES && rsp > limit && rsp <= top && count < CALL_STACK_LIMIT) {
    const Site site = ((const Site *) rsp)[-1];
    const UnwindRule *rule = rule_at(site);
    if (rule->base == 0)
      break;
    const guintptr next = (rule->base == REGISTER_RBP ? rbp : rsp) + rule->offset;
    if (next <= rsp || next % sizeof(Site) != 0)
      break;
    if (rule->saved_at != 0 && next <= top)
      rbp = *(const guintptr *) (next + rule->saved_at);
    stack->frames[count++] = (StackFrame){site, rule->original, next};
    rsp = next;
  }
  stack->count = count;
  stack->is_whole = count > 0 && rsp == top + 2 * sizeof(Site);
}

Site
call_stack_site(const CallStack *stack, Site site)
{
  Site sites[CALL_STACK_LIMIT];
  int count = 0;

  for (const StackFrame *frame = stack->frames; frame < stack->frames + stack->count; frame++)
    if (count == 0 && site != NULL ? frame->site == site : frame->original != NULL)
      sites[count++] = frame->original != NULL ? frame->original : site;
  return count > 0 ? source_site_with_callers(sites, count) : site;
}

const StackFrame *
call_stack_owner(const CallStack *stack, guintptr address)
{
  for (int i = 0; address >= stack->bottom && i < stack->count; i++)
    if (address < stack->frames[i].top)
      return &stack->frames[i];
  return NULL;
}

FrameId
call_stack_identify(const CallStack *stack, const StackFrame *frame)
{
  FrameId id = {frame->top, 0};

  while (++frame < stack->frames + stack->count)
    id.callers = (id.callers + (guintptr) frame->site) * HASH_MULTIPLIER;
  return id;
}

gboolean
call_stack_has_left(const CallStack *stack, FrameId frame)
{
  const StackFrame *there = call_stack_owner(stack, frame.top - 1);

  return stack->is_whole && (there == NULL || there->top != frame.top ||
                             call_stack_identify(stack, there).callers != frame.callers);
}
