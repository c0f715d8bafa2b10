/* Data that shows where it came from. Word j of the pattern with key k is k * m(j), modulo 2^32,
 * where m scatters the places over the odd numbers. So the sum of patterns is the pattern of the
 * sum of their keys, and a block that is misplaced, missing or counted twice has the wrong words.
 */
#pragma once

#include <glib.h>

typedef struct {
  guint32 key;
  gsize first; /* the index of the word at which it starts */
} Pattern;

/* The key of a rank's block. It is odd, so no word of the pattern begins with a zero byte. */
guint32 pattern_key(int rank, int block);

/* The memory may have any length and alignment. */
void pattern_fill(Pattern pattern, guint8 *memory, gsize length);
/* The offset of the first byte that differs, or else `length`. */
gsize pattern_mismatch(Pattern pattern, const guint8 *memory, gsize length);
guint8 pattern_byte(Pattern pattern, gsize offset);
