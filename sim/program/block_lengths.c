/* Every block begins with a call of the counter, so it reaches to the next such call or to the next
 * function. Calls are found with no disassembler: other bytes hardly ever spell out one whose
 * target is exactly a hook. */
#include "sim/program/block_lengths.h"

#include "sim/program/linked/interface.h"

#define FUNCTION_TABLE_START 12 /* in .eh_frame_hdr; then, in order, each start and its frame */

#ifdef __aarch64__
#define CALL_STEP 4
#define CALL_LENGTH 4
#define HOOK_LENGTH 8 /* the call, and passing it the address */

static gboolean
decode_call(const guint8 *code, gssize *distance)
{
  guint32 word;
  memcpy(&word, code, sizeof word);
  *distance = (gssize) ((gint32) (word << 6) >> 4) - CALL_LENGTH;
  return word >> 26 == 0x25;
}
#else
#define CALL_STEP 1
#define CALL_LENGTH 5
#define HOOK_LENGTH 12

/* The distance is from the end of the call. */
static gboolean
decode_call(const guint8 *code, gssize *distance)
{
  gint32 operand;
  memcpy(&operand, code + 1, sizeof operand);
  *distance = operand;
  return code[0] == 0xe8;
}
#endif

/* The first that starts at or after the offset. Offsets must be asked for in order. */
static gsize
next_function(const CodeSection *table, gsize *position, gsize offset)
{
  for (; *position + 2 * sizeof(gint32) <= table->size; *position += 2 * sizeof(gint32)) {
    gint32 start;
    memcpy(&start, table->bytes + *position, sizeof start);
    if (table->offset + (gsize) start >= offset)
      return table->offset + (gsize) start;
  }
  return G_MAXSIZE;
}

typedef struct {
  gsize start; /* after its call of the counter; 0 before the first block */
  gsize function_end;
  gsize hook_bytes;
} Block;

static void
end_block(const Block *block, gsize end, guint16 *lengths)
{
  const gssize length = (gssize) (MIN(end, block->function_end) - block->start - block->hook_bytes);
  if (block->start != 0)
    lengths[block->start / BLOCK_GRAIN] = (guint16) CLAMP(length, 1, G_MAXUINT16);
}

GBytes *
block_lengths_find(const CodeMap *code)
{
  const CodeSection *text = &code->text;
  const gsize count = (text->offset + text->size) / BLOCK_GRAIN + 1;
  guint16 *lengths = g_new0(guint16, count);
  gsize position = FUNCTION_TABLE_START;
  Block block = {0};

  for (gsize i = 0; i + CALL_LENGTH <= text->size; i += CALL_STEP) {
    const gsize after = text->offset + i + CALL_LENGTH;
    gssize distance;
    if (!decode_call(text->bytes + i, &distance))
      continue;
    const gsize target = after + (gsize) distance;
    if (target == code->counter.offset) {
      end_block(&block, MAX(after - CALL_LENGTH, block.start), lengths);
      block = (Block){after, next_function(&code->functions, &position, after), 0};
    } else if (target - code->hooks.offset < code->hooks.size && after <= block.function_end) {
      block.hook_bytes += HOOK_LENGTH;
    }
  }
  end_block(&block, text->offset + text->size, lengths);
  return g_bytes_new_take(lengths, count * sizeof *lengths);
}
