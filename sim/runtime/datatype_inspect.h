/* What a checker wants to know of a datatype's layout, beyond its blocks of bytes. */
#pragma once

#include "sim/base/lattice.h"
#include "sim/runtime/datatype.h"

/* One that holds the data of `count` of them, which is not empty. It takes the time of the type's
 * definition, not that of its data. */
Lattice datatype_lattice(const Datatype *type, gint64 count);
/* Whether any part of it is placed by bytes, so that it may join several variables. */
gboolean datatype_uses_addresses(const Datatype *type);

/* Is given `count` of a basic type, end to end. Returns FALSE to stop. */
typedef gboolean (*ElementVisitor)(gint64 offset, const Datatype *basic, gint64 count,
                                   gpointer data);
/* In the order in which they are packed. Returns FALSE if the visitor stopped it. */
gboolean datatype_foreach_element(const Datatype *type, gint64 count, ElementVisitor visit,
                                  gpointer data);
/* The basic type of the element with this index in a series of them. */
const Datatype *datatype_element_at(const Datatype *type, gint64 index);

typedef enum {
  NUMBER_NONE, /* bytes and characters, which programs use for any data */
  NUMBER_SIGNED,
  NUMBER_UNSIGNED,
  NUMBER_LOGICAL,
  NUMBER_REAL,
  NUMBER_COMPLEX,
} NumberKind;

NumberKind datatype_number_kind(const Datatype *basic);
