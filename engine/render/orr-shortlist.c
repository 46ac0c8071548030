#include "render/orr-shortlist.h"

#define CROWD 400
#define PATCH_WIDTH 64
#define PATCH_HEIGHT 28

typedef struct
{
  const OrrLabel *label;
  OrrVec pixel;
} Candidate;

double
orr_shortlist_get_least_width (OrrLabelKind kind)
{
  return kind == ORR_LABEL_ANIMATION ? 0 : kind == ORR_LABEL_MODEL ? 10 : 4;
}

/* By the sphere around what it names, which errs on the side of keeping it. */
static gboolean
may_show (const Candidate *candidate, const OrrView *view)
{
  OrrVec pixel = candidate->pixel;
  double radius = orr_vec_length (candidate->label->reach);

  if (pixel.z <= radius)
    return pixel.z > 0;
  radius *= orr_view_get_scale (view, pixel.z - radius);
  return 2 * radius >= orr_shortlist_get_least_width (candidate->label->kind) && pixel.x > -2 * radius &&
         pixel.y > -2 * radius && pixel.x < view->width + 2 * radius && pixel.y < view->height + 2 * radius;
}

static int
compare_labels (gconstpointer a, gconstpointer b)
{
  const OrrLabel *first = *(const OrrLabel *const *) a;
  const OrrLabel *second = *(const OrrLabel *const *) b;

  if (first->kind != second->kind)
    return (int) first->kind - (int) second->kind;
  return (first->actor > second->actor) - (first->actor < second->actor);
}

static gboolean
is_nearer (const Candidate *candidate, const Candidate *other)
{
  return candidate->pixel.z != other->pixel.z ? candidate->pixel.z < other->pixel.z
                                              : candidate->label->actor < other->label->actor;
}

static void
add_thinned (GPtrArray *labels, const GArray *candidates, const OrrView *view)
{
  guint n_columns = (guint) (view->width / PATCH_WIDTH) + 1;
  guint n_patches = n_columns * ((guint) (view->height / PATCH_HEIGHT) + 1);
  g_autofree const Candidate **nearest = g_new0 (const Candidate *, n_patches);

  for (guint i = 0; i < candidates->len; i++)
    {
      const Candidate *candidate = &g_array_index (candidates, Candidate, i);
      OrrVec pixel = candidate->pixel;
      guint patch;

      if (!(pixel.x >= 0 && pixel.y >= 0 && pixel.x <= view->width && pixel.y <= view->height))
        continue;
      patch = (guint) (pixel.y / PATCH_HEIGHT) * n_columns + (guint) (pixel.x / PATCH_WIDTH);
      if (!nearest[patch] || is_nearer (candidate, nearest[patch]))
        nearest[patch] = candidate;
    }
  for (guint i = 0; i < n_patches; i++)
    if (nearest[i])
      g_ptr_array_add (labels, (gpointer) nearest[i]->label);
}

GPtrArray *
orr_shortlist_make (const OrrSight *sight, const OrrView *view)
{
  GPtrArray *labels = g_ptr_array_new ();
  GArray *kinds[ORR_N_LABEL_KINDS];

  for (guint kind = 0; kind < ORR_N_LABEL_KINDS; kind++)
    kinds[kind] = g_array_new (FALSE, FALSE, sizeof (Candidate));
  for (guint i = 0; i < sight->labels->len; i++)
    {
      const OrrLabel *label = sight->labels->pdata[i];
      Candidate candidate = { label, orr_view_project (view, label->position) };

      if (may_show (&candidate, view))
        g_array_append_val (kinds[label->kind], candidate);
    }
  for (guint kind = 0; kind < ORR_N_LABEL_KINDS; kind++)
    {
      if (kinds[kind]->len > CROWD)
        add_thinned (labels, kinds[kind], view);
      else
        for (guint i = 0; i < kinds[kind]->len; i++)
          g_ptr_array_add (labels, (gpointer) g_array_index (kinds[kind], Candidate, i).label);
      g_array_unref (kinds[kind]);
    }
  g_ptr_array_sort (labels, compare_labels);
  return labels;
}
