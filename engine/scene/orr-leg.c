#include "scene/orr-leg.h"

#include "geometry/orr-frustum.h"
#include "geometry/orr-polynomial.h"
#include "scene/orr-leeway.h"

OrrBox
orr_leg_measure_segment (const OrrSegment *segment, double from, double to)
{
  double low[3] = { 0 }, high[3] = { 0 };

  for (guint part = 0; part < segment->n_parts; part++)
    {
      double times[ORR_SEGMENT_TERMS + 1] = { to };
      guint n_turns = segment->n_terms > 2 && to > from
                          ? orr_polynomial_find_turns (segment->terms[part], segment->n_terms, to, times + 1)
                          : 0;

      low[part] = high[part] = orr_segment_get_part (segment, part, from);
      for (guint i = 0; i <= n_turns; i++)
        {
          double value = orr_segment_get_part (segment, part, MAX (times[i], from));

          if (!isfinite (value + low[part]))
            return ORR_BOX_EVERYWHERE;
          low[part] = MIN (low[part], value);
          high[part] = MAX (high[part], value);
        }
    }
  return (OrrBox){ orr_vec_load (low), orr_vec_load (high) };
}

OrrBox
orr_leg_measure_value (const OrrTrace *trace, OrrCode code, gboolean is_number)
{
  g_auto (OrrArena) arena = { 0 };
  OrrExprValue value = orr_run_decode (trace, code, 0, &arena);
  OrrVec point = is_number                       ? (OrrVec){ orr_expr_get_real (value) }
                 : value.kind == ORR_EXPR_VECTOR ? orr_vec_load (value.parts)
                                                 : (OrrVec){ NAN };

  return isfinite (point.x + point.y + point.z) ? (OrrBox){ point, point } : ORR_BOX_EMPTY;
}

OrrBox
orr_leg_measure (const OrrStage *stage, OrrMoment moment, guint32 index, OrrTime from, OrrTime length,
                 gboolean *expires)
{
  const OrrActor *actor = orr_stage_get_actor (stage, index);
  OrrCode code = orr_moment_get_code (moment, actor->position);
  double seconds = (double) length / ORR_SECOND;
  OrrSegment segment;
  gboolean moves = orr_run_decode_segment (moment.trace, code, &segment);
  double start = moves ? orr_segment_get_seconds (&segment, from) : 0;
  OrrBox box;

  *expires = moves && segment.span > seconds;
  if (*expires)
    box = orr_leg_measure_segment (&segment, CLAMP (start, 0, segment.span),
                                   CLAMP (start + seconds, 0, segment.span));
  else
    box = moves ? orr_leg_measure_segment (&segment, 0, segment.span)
                : orr_leg_measure_value (moment.trace, code, FALSE);
  if (orr_box_is_empty (box) || (actor->machine && actor->machine->carries))
    orr_box_add_point (&box, orr_leeway_read (stage, index).position);
  return box;
}
