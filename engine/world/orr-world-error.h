#pragma once

#include <glib.h>

#define ORR_WORLD_ERROR (orr_world_error_quark ())

/* Messages read "address: cause". */
typedef enum
{
  /* These may pass, so the same call is worth making again on a new connection. */
  ORR_WORLD_ERROR_UNREACHABLE,
  ORR_WORLD_ERROR_BUSY,
  ORR_WORLD_ERROR_FULL,

  ORR_WORLD_ERROR_LOGIN,   /* it was refused, or wants a password */
  ORR_WORLD_ERROR_DENIED,  /* the login lacks the rights */
  ORR_WORLD_ERROR_MISSING, /* there is no world there */
  ORR_WORLD_ERROR_EXISTS,
  ORR_WORLD_ERROR_NEWER_FORMAT,
  ORR_WORLD_ERROR_RESTORED, /* it no longer has a revision that it once had */
  ORR_WORLD_ERROR_THINNED,  /* the revisions that were asked for are no longer all there */
  ORR_WORLD_ERROR_LAPSED,   /* the client does not hold the lease */
  ORR_WORLD_ERROR_TAKEN,    /* another does */
  ORR_WORLD_ERROR_FAILED,
} OrrWorldError;

GQuark orr_world_error_quark (void);

/* Sets @error and returns FALSE. */
gboolean orr_world_fail (GError **error, OrrWorldError code, const char *address, const char *format, ...)
    G_GNUC_PRINTF (4, 5);

static inline gboolean
orr_world_error_may_pass (const GError *error)
{
  return error->domain == ORR_WORLD_ERROR && error->code <= ORR_WORLD_ERROR_FULL;
}
