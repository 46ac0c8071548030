#pragma once

#include <glib.h>

typedef enum
{
  LOG_CLASSIC,
  LOG_LOPEZ,
  LOG_CSV,
  LOG_CADMIUM_STATES,
  LOG_COUPLED, /* classic, without cells */
} LogDialect;

typedef struct
{
  const char *name;
  LogDialect dialect;
  guint side;          /* of its square cell space */
  guint spread;        /* coordinates are multiplied by this, unless it is 0 */
  guint digits;        /* of the fractions in a tuple; 0 for plain numbers */
  gboolean commas;     /* between the columns of CSV */
  gboolean restless;   /* every row has a time of its own */
  gboolean jumps_back; /* time starts again half way through */
  gboolean is_large;   /* 100 MB would not get past its first instant */
} LogShape;

typedef enum
{
  LOG_ONE_INSTANT,
  LOG_DISTINCT_VALUES,
  LOG_DISTINCT_CELL_VALUES,
  LOG_DISTINCT_PORTS,
} LogQuirk;

/* How many times as long as `wc -l` its load may take. */
static inline double
log_shape_get_allowance (const LogShape *shape)
{
  return shape->dialect == LOG_CSV || shape->dialect == LOG_CADMIUM_STATES ? 10 : 6;
}

/* A classic log with @count of what is awkward. */
gboolean log_generate_awkward (LogQuirk quirk, guint count, const char *path, GError **error);

/* Writes a little over @size bytes, the same each time. */
gboolean log_generate (const LogShape *shape, guint64 size, const char *path, GError **error);
