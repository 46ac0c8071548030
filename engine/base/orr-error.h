#pragma once

#include <glib.h>

#define ORR_ERROR (orr_error_quark ())

/* Messages read "file:line: cause". */
typedef enum
{
  ORR_ERROR_READ,         /* a file cannot be read */
  ORR_ERROR_WRITE,        /* a file cannot be written */
  ORR_ERROR_INVALID,      /* its content is wrong */
  ORR_ERROR_NEWER_FORMAT, /* a later Orrery wrote it */
  ORR_ERROR_MISSING_LOG,  /* a document's log is not where it says */
  ORR_ERROR_LIMIT,        /* past a stated limit */
  ORR_ERROR_GRAPHICS,     /* no usable OpenGL */
  ORR_ERROR_CANCELLED,
} OrrError;

GQuark orr_error_quark (void);

/* "file:line: cause", leaving out a NULL @file or a zero @line. */
char *orr_locate_message (const char *file, guint64 line, const char *cause);

/* Sets @error to a located message and returns FALSE. */
gboolean orr_fail (GError **error, OrrError code, const char *file, guint64 line, const char *format, ...)
    G_GNUC_PRINTF (5, 6);
