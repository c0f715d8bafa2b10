#include "sim/base/lattice.h"

static gint64
gcd(gint64 a, gint64 b)
{
  if (a == b)
    return a;
  while (b != 0) {
    const gint64 rest = a % b;
    a = b;
    b = rest;
  }
  return a;
}

/* How far above one of a's blocks the next of b's begins. */
static gint64
phase(const Lattice *a, const Lattice *b, gint64 stride)
{
  const gint64 distance = b->anchor - a->anchor;
  const gint64 rest = ABS(distance) < stride ? distance : distance % stride;

  return rest < 0 ? rest + stride : rest;
}

gboolean
lattices_meet(const Lattice *a, const Lattice *b)
{
  const gint64 stride = gcd(a->stride, b->stride);

  if (stride == 0)
    return b->anchor - a->anchor < a->width && a->anchor - b->anchor < b->width;
  const gint64 above = phase(a, b, stride);
  return above < a->width || stride - above < b->width;
}

Lattice
lattice_union(const Lattice *a, const Lattice *b)
{
  const gint64 stride = gcd(a->stride, b->stride);

  if (stride == 0) {
    const gint64 start = MIN(a->anchor, b->anchor);
    return (Lattice){start, 0, MAX(a->anchor + a->width, b->anchor + b->width) - start};
  }
  const gint64 above = phase(a, b, stride);
  const Lattice from_a = {a->anchor, stride, MAX(a->width, above + b->width)};
  const Lattice from_b = {b->anchor, stride, MAX(b->width, stride - above + a->width)};
  return from_a.width <= from_b.width ? from_a : from_b;
}

static double
density(const Lattice *lattice)
{
  return lattice->width >= lattice->stride ? 1 : (double) lattice->width / (double) lattice->stride;
}

static Lattice
sparser(Lattice a, Lattice b)
{
  return density(&b) < density(&a) ? b : a;
}

Lattice
lattice_repeat(const Lattice *one, gint64 count, gint64 step)
{
  const gint64 reach = (count - 1) * step;

  if (reach == 0)
    return *one;
  return sparser((Lattice){one->anchor + MIN(reach, 0), one->stride, one->width + ABS(reach)},
                 (Lattice){one->anchor, gcd(one->stride, ABS(step)), one->width});
}

Lattice
lattice_extend(const Lattice *a, const Lattice *b)
{
  const gint64 stride = gcd(ABS(b->anchor - a->anchor), gcd(a->stride, b->stride));

  return sparser(lattice_union(a, b), (Lattice){a->anchor, stride, MAX(a->width, b->width)});
}
