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

/* Whether its box is not wholly beyond a side of the view. */
static gboolean
reaches_screen (const OrrLabel *label, const OrrView *view)
{
  for (guint side = 0; side < 4; side++)
    {
      double slope = (side < 2 ? view->width : view->height) / 2 / view->focal;
      OrrVec inward = orr_vec_madd (orr_vec_scale (side < 2 ? view->right : view->up, side % 2 ? 1 : -1),
                                    view->forward, view->orthographic ? 0 : slope);
      OrrVec spread = { fabs (inward.x), fabs (inward.y), fabs (inward.z) };

      if (!(orr_vec_dot (orr_vec_sub (label->position, view->eye), inward) +
                orr_vec_dot (label->reach, spread) + (view->orthographic ? slope * view->distance : 0) >
            0))
        return FALSE;
    }
  return TRUE;
}

static gboolean
is_on_screen (OrrVec pixel, const OrrView *view)
{
  return pixel.x >= 0 && pixel.y >= 0 && pixel.x <= view->width && pixel.y <= view->height;
}

/* Its size is judged by the sphere around what it names, which errs on the side of keeping it. */
static gboolean
may_show (const Candidate *candidate, const OrrView *view)
{
  OrrVec pixel = candidate->pixel;
  double radius = orr_vec_length (candidate->label->reach);

  if (pixel.z <= 0 || (pixel.z > radius && 2 * radius * orr_view_get_scale (view, pixel.z - radius) <
                                               orr_shortlist_get_least_width (candidate->label->kind)))
    return FALSE;
  return is_on_screen (pixel, view) || reaches_screen (candidate->label, view);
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

static gboolean
is_favoured (const OrrLabel *label, GHashTable *favoured)
{
  return favoured && label->kind == ORR_LABEL_MODEL &&
         g_hash_table_contains (favoured, GUINT_TO_POINTER (label->actor));
}

/* A patch that has a favoured name takes no other, so names come no closer than they were. */
static void
add_thinned (GPtrArray *labels, const GArray *candidates, const OrrView *view, double widening,
             GHashTable *favoured)
{
  double width = PATCH_WIDTH * widening, height = PATCH_HEIGHT * widening;
  guint n_columns = (guint) (view->width / width) + 1;
  guint n_patches = n_columns * ((guint) (view->height / height) + 1);
  g_autofree const Candidate **nearest = g_new0 (const Candidate *, n_patches);
  g_autofree gboolean *is_taken = g_new0 (gboolean, n_patches);

  for (guint i = 0; i < candidates->len; i++)
    {
      const Candidate *candidate = &g_array_index (candidates, Candidate, i);
      guint patch;

      if (!is_on_screen (candidate->pixel, view))
        continue;
      patch = (guint) (candidate->pixel.y / height) * n_columns + (guint) (candidate->pixel.x / width);
      if (is_favoured (candidate->label, favoured))
        {
          g_ptr_array_add (labels, (gpointer) candidate->label);
          is_taken[patch] = TRUE;
        }
      else if (!nearest[patch] || is_nearer (candidate, nearest[patch]))
        nearest[patch] = candidate;
    }
  for (guint i = 0; i < n_patches; i++)
    if (nearest[i] && !is_taken[i])
      g_ptr_array_add (labels, (gpointer) nearest[i]->label);
}

GPtrArray *
orr_shortlist_make (const OrrSight *sight, const OrrView *view, double haste, GHashTable *favoured)
{
  double widening = 1 + haste;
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
      if (kinds[kind]->len > CROWD / (widening * widening))
        add_thinned (labels, kinds[kind], view, widening, favoured);
      else
        for (guint i = 0; i < kinds[kind]->len; i++)
          g_ptr_array_add (labels, (gpointer) g_array_index (kinds[kind], Candidate, i).label);
      g_array_unref (kinds[kind]);
    }
  g_ptr_array_sort (labels, compare_labels);
  return labels;
}
