#pragma once

#include "base/orr-problems.h"
#include "formats/cdpp/orr-ma-source.h"

/* The macros of a CD++ model and of the files that it includes. */
typedef struct
{
  GHashTable *bodies; /* a name in lower case to an OrrMaSource; the first definition wins */
  GPtrArray *files;   /* those included, whether or not they are there */
  gboolean lacks_file;
} OrrMaMacros;

/* @content is that of @path. FALSE for files that include each other. */
gboolean orr_ma_macros_read (OrrMaMacros *self, const char *path, const char *content, GPtrArray *problems,
                             GError **error);
void orr_ma_macros_clear (OrrMaMacros *self);

/* NULL if there is none of that name. */
OrrMaSource *orr_ma_macros_find (const OrrMaMacros *self, OrrSpan name);

/* If @text starts with "#name(argument)", takes that off and gives the argument. */
gboolean orr_ma_take_directive (OrrSpan *text, const char *name, OrrSpan *argument);
gboolean orr_ma_ends_macro (OrrSpan line);

/* A line without its comment and the blanks around it. */
OrrSpan orr_ma_strip_line (OrrSpan line);

/* The file that the file at @path means by @written, which may name a folder on its author's computer, or
 * have a remark after it. */
char *orr_ma_resolve_file (const char *path, const char *written);
