#include "scene/orr-arrange.h"

#include "scene/orr-axes.h"

#include <glib/gi18n-lib.h>

/* Where a model lies along one axis, and how far it is to go. */
typedef struct
{
  const OrrNode *model;
  double low, high;
  double shift;
} Extent;

OrrBox
orr_arrange_measure (const OrrStage *stage, const OrrNode *model)
{
  guint32 root = orr_stage_find_home (stage, model);
  OrrBox bounds = ORR_BOX_EMPTY;

  for (guint32 i = root; i != ORR_NONE; i = orr_stage_walk (stage, i, root))
    {
      const OrrActor *actor = orr_stage_get_actor (stage, i);

      if ((i == root || (!actor->hidden && !actor->is_made)) && !orr_actor_get_look (actor, 0)->is_bare)
        orr_box_add_box (&bounds, actor->pose, actor->body);
    }
  if (bounds.min.x > bounds.max.x)
    orr_box_add_point (&bounds, orr_placement_get_world (model).position);
  return bounds;
}

static Extent *
measure_all (const OrrStage *stage, const GPtrArray *models, guint axis)
{
  Extent *extents = g_new0 (Extent, models->len);

  for (guint i = 0; i < models->len; i++)
    {
      OrrBox bounds = orr_arrange_measure (stage, models->pdata[i]);

      extents[i] = (Extent){ models->pdata[i], orr_axis_get_part (axis, bounds.min),
                             orr_axis_get_part (axis, bounds.max) };
    }
  return extents;
}

static void
shift_all (OrrDocument *document, const char *label, const Extent *extents, guint n_extents, guint axis)
{
  orr_document_begin (document, label, ORR_ORIGIN_USER);
  for (guint i = 0; i < n_extents; i++)
    orr_transform_shift (document, extents[i].model,
                         orr_vec_scale (orr_axis_get_direction (axis), extents[i].shift));
  orr_document_commit (document);
}

static double
get_mark (const Extent *extent, OrrAlignment alignment)
{
  return extent->low + (extent->high - extent->low) * alignment / ORR_ALIGN_HIGH;
}

void
orr_arrange_align (OrrDocument *document, const OrrStage *stage, const GPtrArray *models, guint axis,
                   OrrAlignment alignment)
{
  g_autofree Extent *extents = measure_all (stage, models, axis);
  Extent whole = { NULL, INFINITY, -INFINITY };

  for (guint i = 0; i < models->len; i++)
    whole = (Extent){ NULL, MIN (whole.low, extents[i].low), MAX (whole.high, extents[i].high) };
  for (guint i = 0; i < models->len; i++)
    extents[i].shift = get_mark (&whole, alignment) - get_mark (&extents[i], alignment);
  shift_all (document, _("Align"), extents, models->len, axis);
}

static int
compare_middles (gconstpointer a, gconstpointer b, gpointer data)
{
  double difference = get_mark (a, ORR_ALIGN_CENTER) - get_mark (b, ORR_ALIGN_CENTER);

  return (difference > 0) - (difference < 0);
}

void
orr_arrange_distribute (OrrDocument *document, const OrrStage *stage, const GPtrArray *models, guint axis)
{
  g_autofree Extent *extents = measure_all (stage, models, axis);
  double room;

  if (models->len < 3)
    return;
  g_qsort_with_data (extents, (int) models->len, sizeof (Extent), compare_middles, NULL);
  room = extents[models->len - 1].high - extents[0].low;
  for (guint i = 0; i < models->len; i++)
    room -= extents[i].high - extents[i].low;
  for (guint i = 1; i + 1 < models->len; i++)
    extents[i].shift = extents[i - 1].high + extents[i - 1].shift + room / (models->len - 1) - extents[i].low;
  shift_all (document, _("Distribute"), extents, models->len, axis);
}
