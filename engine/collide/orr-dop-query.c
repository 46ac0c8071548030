#include "collide/orr-dop-query.h"

#include "base/orr-cpu.h"

/* The paper's chip: its clock, and the cycles for the first two nodes of a list and for each other. */
#define HARDWARE_HERTZ 266e6
#define CYCLES_TO_START 100
#define CYCLES_PER_NODE 10

void
orr_dop_query_init (OrrDopQuery *self, const OrrBody *a, const OrrBody *b)
{
  self->aligned = a->tree;
  self->tumbled = b->tree;
  orr_dop_frame_init (&self->frame, a, b);
  self->func = NULL;
  self->data = NULL;
  self->wants_first = FALSE;
  self->list_limit = ORR_DOP_MAX_LIST;
  self->n_pairs = 0;
  self->counters = (OrrDopCounters){ 0 };
}

/* Whether the cubes of the two tree spaces overlap along an axis of the first. Past this test, no number is
 * large enough to overflow. */
static gboolean
is_near (OrrVec row, double shift, double stretch, double tolerance)
{
  return fabs (shift) <= orr_dop_get_norm (row) + fabs (stretch) + 2 * tolerance && isfinite (tolerance);
}

static void
dispatch (OrrDopQuery *self)
{
  switch (orr_cpu_get_level ())
    {
#ifdef __x86_64__
    case ORR_CPU_AVX512:
      orr_dop_query_run_avx512 (self);
      break;
    case ORR_CPU_AVX2:
      orr_dop_query_run_avx2 (self);
      break;
#endif
    default:
      orr_dop_query_run_portably (self);
    }
}

void
orr_dop_query_run (OrrDopQuery *self, OrrDopCounters *counters)
{
  const OrrDopFrame *frame = &self->frame;

  if (is_near (frame->map.rows[0], frame->map.shift.x, frame->stretch.x, frame->tolerance) &&
      is_near (frame->map.rows[1], frame->map.shift.y, frame->stretch.y, frame->tolerance) &&
      is_near (frame->map.rows[2], frame->map.shift.z, frame->stretch.z, frame->tolerance))
    dispatch (self);
  if (counters)
    {
      counters->aligned_nodes += self->counters.aligned_nodes;
      counters->tumbled_nodes += self->counters.tumbled_nodes;
      counters->polygon_checks += self->counters.polygon_checks;
    }
}

static gboolean
keep_first (OrrTrianglePair pair, gpointer data)
{
  if (data)
    *(OrrTrianglePair *) data = pair;
  return FALSE;
}

gboolean
orr_bodies_intersect (const OrrBody *a, const OrrBody *b, OrrTrianglePair *pair, OrrDopCounters *counters)
{
  OrrDopQuery query;

  orr_dop_query_init (&query, a, b);
  query.func = keep_first;
  query.data = pair;
  query.wants_first = TRUE;
  orr_dop_query_run (&query, counters);
  return query.n_pairs > 0;
}

guint64
orr_bodies_list_pairs (const OrrBody *a, const OrrBody *b, OrrTrianglePairFunc func, gpointer data,
                       OrrDopCounters *counters)
{
  OrrDopQuery query;

  orr_dop_query_init (&query, a, b);
  query.func = func;
  query.data = data;
  orr_dop_query_run (&query, counters);
  return query.n_pairs;
}

/* The paper's (100 + (a - 2) * 10) * t, for t lists of a nodes each. */
double
orr_dop_counters_get_hardware_time (const OrrDopCounters *self)
{
  double n_lists = (double) self->tumbled_nodes;
  double n_others = MAX ((double) self->aligned_nodes - 2 * n_lists, 0);

  return (CYCLES_TO_START * n_lists + CYCLES_PER_NODE * n_others) / HARDWARE_HERTZ;
}
