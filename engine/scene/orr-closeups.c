#include "scene/orr-closeups.h"

#include "base/orr-array.h"
#include "base/orr-sort.h"
#include "scene/orr-cell-picture.h"
#include "scene/orr-frame-private.h"
#include "scene/orr-stance.h"

/* For each space. The widths are of a cell, in pixels. */
#define MAX_SHAPES 5000
#define MIN_SHAPE_WIDTH 3
#define MAX_CAPTIONS 400
#define MIN_CAPTION_WIDTH 24

struct _OrrCloseups
{
  GArray *labels;  /* OrrLabel */
  GArray *reaches; /* double */
};

typedef struct
{
  double depth;
  guint32 cell;
} Candidate;

/* One space in one view. */
typedef struct
{
  OrrSight *sight;
  const OrrView *view;
  guint32 index;
  const OrrActor *actor;
  const OrrCellPicture *picture;
  OrrPose pose;
} Search;

OrrCloseups *
orr_closeups_new (void)
{
  OrrCloseups *self = g_new0 (OrrCloseups, 1);

  self->labels = orr_array_new (sizeof (OrrLabel), NULL);
  self->reaches = orr_array_new (sizeof (double), NULL);
  return self;
}

static void
drop_labels (OrrCloseups *self)
{
  for (guint i = 0; i < self->labels->len; i++)
    g_free ((char *) g_array_index (self->labels, OrrLabel, i).text);
  g_array_set_size (self->labels, 0);
}

void
orr_closeups_free (OrrCloseups *self)
{
  drop_labels (self);
  g_array_unref (self->labels);
  g_array_unref (self->reaches);
  g_free (self);
}

/* Right, up and depth, of a direction in the world. */
static OrrVec
turn_to_view (const OrrView *view, OrrVec way)
{
  return (OrrVec){ orr_vec_dot (way, view->right), orr_vec_dot (way, view->up),
                   orr_vec_dot (way, view->forward) };
}

/* Narrows @range to where @start + @slope times it is at least 0. */
static void
clip (double range[2], double start, double slope)
{
  if (slope > 0)
    range[0] = MAX (range[0], -start / slope);
  else if (slope < 0)
    range[1] = MIN (range[1], -start / slope);
  else if (start < 0)
    range[1] = -1;
}

/* To the columns of a row that may be in view, and are no deeper than @reach. */
static void
clip_row (const Search *self, OrrVec start, OrrVec step, double reach, double range[2])
{
  const OrrView *view = self->view;
  double margin = orr_vec_length (self->actor->cells->grid.cell);

  for (guint side = 0; side < 4; side++)
    {
      double spread = (side < 2 ? view->width : view->height) / 2 / view->focal;
      double sign = side % 2 ? 1 : -1;
      OrrVec inward = { side < 2 ? sign : 0, side < 2 ? 0 : sign, view->orthographic ? 0 : spread };

      clip (range,
            orr_vec_dot (start, inward) + margin * orr_vec_length (inward) +
                (view->orthographic ? spread * view->distance : 0),
            orr_vec_dot (step, inward));
    }
  clip (range, reach - start.z, -step.z);
}

static void
search_row (const Search *self, const OrrStack *stack, guint row, guint layer, guint flag, double reach,
            GArray *found)
{
  const OrrCellPicture *picture = self->picture;
  OrrVec base = orr_cell_picture_locate (picture, stack, (OrrVec){ 0.5, row + 0.5, layer });
  OrrVec start = turn_to_view (self->view, orr_vec_sub (orr_pose_apply (self->pose, base), self->view->eye));
  OrrVec step =
      turn_to_view (self->view, orr_quat_apply (self->pose.rotation, (OrrVec){ picture->step.x, 0, 0 }));
  gsize first = orr_cell_picture_get_index (picture, 0, row, layer);
  double range[] = { 0, picture->size[0] - 1 };

  clip_row (self, start, step, reach, range);
  if (!(range[0] <= range[1]))
    return;
  for (guint column = (guint) ceil (range[0]); column <= (guint) range[1]; column++)
    if (picture->forms[first + column] & flag)
      g_array_append_vals (found, &(Candidate){ start.z + step.z * column, picture->cells[first + column] },
                           1);
}

/* The nearest @most of @found, or fewer rather than part some that are as good as equally deep. Brings @reach
 * to between them and the rest. */
static GArray *
keep_nearest (const GArray *found, guint most, double *reach)
{
  const Candidate *all = (const Candidate *) found->data;
  g_autofree OrrSortKey *keys = g_new (OrrSortKey, found->len);
  GArray *kept = orr_array_new (sizeof (Candidate), NULL);

  for (guint i = 0; i < found->len; i++)
    keys[i] = (OrrSortKey){ orr_sort_key_from_float ((float) all[i].depth), i };
  orr_sort_keys (keys, found->len);
  while (reach && most > 0 &&
         all[keys[most].index].depth - all[keys[most - 1].index].depth <=
             2e-6 * fabs (all[keys[most].index].depth))
    most--;
  if (reach)
    *reach = most > 0 ? (all[keys[most].index].depth + all[keys[most - 1].index].depth) / 2 : -INFINITY;
  for (guint i = 0; i < most; i++)
    g_array_append_val (kept, all[keys[i].index]);
  return kept;
}

/* The depth at which cells are @width pixels wide. */
static double
find_reach (const Search *self, double width)
{
  OrrVec size = self->actor->cells->grid.cell;
  double depth = self->view->focal * MAX (size.x, MAX (size.y, size.z)) / width;

  return !self->view->orthographic ? depth : depth >= self->view->distance ? INFINITY : -INFINITY;
}

/* The cells (Candidate) with @flag that may be in view within @reach. */
static GArray *
search (const Search *self, guint flag, double reach)
{
  const OrrCellPicture *picture = self->picture;
  GArray *found = orr_array_new (sizeof (Candidate), NULL);

  for (guint i = 0; reach > 0 && i < picture->stacks->len; i++)
    {
      const OrrStack *stack = &g_array_index (picture->stacks, OrrStack, i);

      for (guint layer = stack->first; layer < stack->end; layer++)
        for (guint row = 0; row < picture->size[1]; row++)
          search_row (self, stack, row, layer, flag, reach, found);
    }
  return found;
}

static OrrCellDress
dress_cell (const Search *self, guint32 cell)
{
  return orr_frame_dress_cell (self->sight->frame, &self->picture->style, self->actor, cell,
                               orr_cell_picture_get_state (self->picture, cell));
}

/* Returns their reach. */
static double
add_shapes (const Search *self, guint *count)
{
  double reach = find_reach (self, MIN_SHAPE_WIDTH);
  g_autoptr (GArray) found = search (self, ORR_FORM_IS_SHAPED, reach);
  g_autoptr (GArray) kept =
      found->len > MAX_SHAPES ? keep_nearest (found, MAX_SHAPES, &reach) : g_array_ref (found);

  for (guint i = 0; i < kept->len; i++)
    {
      guint32 cell = g_array_index (kept, Candidate, i).cell;
      OrrCellDress dress = dress_cell (self, cell);
      OrrInstance instance =
          orr_cell_make_instance (&self->picture->style, &dress, self->pose, self->index, cell);

      g_array_append_val (self->sight->batches->pdata[dress.mesh], instance);
    }
  *count += kept->len;
  return reach;
}

static void
add_captions (const Search *self, GArray *labels)
{
  g_autoptr (GArray) found = search (self, ORR_FORM_IS_CAPTIONED, find_reach (self, MIN_CAPTION_WIDTH));
  g_autoptr (GArray) kept = keep_nearest (found, MIN (found->len, MAX_CAPTIONS), NULL);

  for (guint i = 0; i < kept->len; i++)
    {
      guint32 cell = g_array_index (kept, Candidate, i).cell;
      OrrBox box = orr_cell_style_get_box (&self->picture->style, cell, dress_cell (self, cell).height);
      char *text = orr_frame_dup_cell_caption (self->sight->frame, self->actor, cell,
                                               orr_cell_picture_get_state (self->picture, cell));

      g_array_append_vals (
          labels, (OrrLabel[]){ orr_label_make (ORR_LABEL_CAPTION, text, self->pose, box, self->index) }, 1);
    }
}

gboolean
orr_closeups_gather (OrrCloseups *self, OrrSight *sight, const OrrView *view)
{
  const OrrFrame *frame = sight->frame;
  guint n_shapes = 0;

  drop_labels (self);
  g_array_set_size (self->reaches, sight->spaces->len);
  for (guint i = 0; i < sight->spaces->len; i++)
    {
      guint32 index = g_array_index (sight->spaces, guint32, i);
      Search search = { sight,
                        view,
                        index,
                        orr_stage_get_actor (frame->stage, index),
                        orr_frame_get_picture (frame, index),
                        orr_frame_get_pose (frame, index) };
      const OrrCellPicture *picture = search.picture;

      g_array_index (self->reaches, double, i) = picture && picture->has_shapes && picture->style.is_crowded
                                                     ? add_shapes (&search, &n_shapes)
                                                     : INFINITY;
      if (picture && picture->has_captions && frame->stage->show_labels)
        add_captions (&search, self->labels);
    }
  for (guint i = 0; i < self->labels->len; i++)
    g_ptr_array_add (sight->labels, &g_array_index (self->labels, OrrLabel, i));
  return n_shapes > 0;
}

double
orr_closeups_get_reach (const OrrCloseups *self, guint index)
{
  return g_array_index (self->reaches, double, index);
}
