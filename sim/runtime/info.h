/* Info objects: keys with string values, in the order in which they were first set.
 * Whatever only reads one takes NULL for an empty one. */
#pragma once

#include <glib.h>

typedef struct Info Info;

Info *info_new(void);
Info *info_copy(const Info *info);
void info_free(Info *info);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Info, info_free)

void info_set(Info *info, const char *key, const char *value);
/* FALSE if there was no such key. */
gboolean info_delete(Info *info, const char *key);

/* NULL if there is no such key. */
const char *info_get(const Info *info, const char *key);
/* "true" or "false", in any case and with spaces around; anything else gives `otherwise`. */
gboolean info_get_boolean(const Info *info, const char *key, gboolean otherwise);
int info_count(const Info *info);
const char *info_key(const Info *info, int index);
