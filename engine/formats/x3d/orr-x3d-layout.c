/* Finds each label a place beside what it names, as the first viewpoint sees the scene at the start. */

#include "base/orr-array.h"
#include "formats/x3d/orr-x3d-private.h"
#include "render/orr-shortlist.h"

#define MAX_CARDS 1500
#define GAP 2
#define LOW_SLOPE 0.4
#define CARD_HEIGHT 36.0 /* at most */

/* A label that has no room shows from this much nearer, and is as much smaller. */
#define CLOSE_UP 3

typedef enum
{
  SIDE_BELOW,
  SIDE_ABOVE,
  SIDE_RIGHT,
  SIDE_LEFT,
  SIDE_CORNER,
  SIDE_UNDER_CORNER,
  SIDE_NONE
} Side;

/* What a label names. */
typedef struct
{
  OrrPose pose;
  OrrVec reach;
  OrrVec middle; /* in the window, with its depth */
  OrrBox extent; /* these two are in pixels from there */
  OrrVec corner; /* the nearest to the bottom left */
  gboolean is_shown, is_moving;
  gboolean is_turning; /* or out of sight, so that no side of it is the viewer's */
} Target;

/* A rectangle of the window. */
typedef struct
{
  OrrVec middle, size;
} Card;

/* A fence or a belt is named at its middle. */
static OrrVec
find_reach (const OrrBakeNode *label)
{
  OrrVec reach = { label->reach[0], label->reach[1], label->reach[2] };
  double limit = label->label_kind == ORR_LABEL_MODEL ? MAX (2 * MIN (reach.x, reach.y), reach.z) : INFINITY;

  return (OrrVec){ MIN (reach.x, limit), MIN (reach.y, limit), reach.z };
}

static void
project_target (Target *self, const OrrView *view)
{
  double radius = orr_vec_length (self->reach);

  /* What is beside or behind the viewer is measured as if it were before them. */
  if (!(orr_view_project (view, self->pose.position).z > 1.1 * radius + view->distance / 100))
    {
      self->pose.position = orr_vec_madd (view->eye, view->forward, MAX (view->distance, 2 * radius));
      self->is_shown = FALSE;
      self->is_turning = TRUE;
    }
  self->middle = orr_view_project (view, self->pose.position);
  self->corner.x = INFINITY;
  for (guint i = 0; i < 8; i++)
    {
      OrrVec offset = orr_box_get_corner ((OrrBox){ orr_vec_scale (self->reach, -1), self->reach }, i);
      OrrVec place = orr_view_project (view, orr_vec_add (self->pose.position, offset));
      OrrVec pixel = { place.x - self->middle.x, self->middle.y - place.y };

      orr_box_add_point (&self->extent, pixel);
      if (i >= 4 && pixel.x + pixel.y < self->corner.x + self->corner.y)
        self->corner = pixel;
    }
}

static Target
find_target (const OrrX3d *self, guint32 index)
{
  Target target = { ORR_POSE_IDENTITY, find_reach (orr_bake_get_node (self->bake, index)), .is_shown = TRUE };

  for (const OrrBakeNode *node; index != ORR_NONE; index = node->parent)
    {
      node = orr_bake_get_node (self->bake, index);
      target.pose = orr_pose_compose (node->pose, target.pose);
      target.is_shown &= node->visible;
      target.is_moving |= node->tracks[ORR_BAKE_TRANSLATION] != NULL;
      target.is_turning |= node->tracks[ORR_BAKE_ROTATION] != NULL;
    }
  project_target (&target, &self->view);
  return target;
}

static void
take_side (OrrX3dBerth *berth, const Target *target, Side side)
{
  const struct
  {
    double x, y;
    gint8 right, up;
  } anchors[] = {
    [SIDE_BELOW] = { 0, target->extent.min.y - 4, 0, -1 },
    [SIDE_ABOVE] = { 0, target->extent.max.y + 3, 0, 1 },
    [SIDE_RIGHT] = { target->extent.max.x + 4, 0, 1, 0 },
    [SIDE_LEFT] = { target->extent.min.x - 4, 0, -1, 0 },
    [SIDE_CORNER] = { target->corner.x + 7, target->corner.y + 5, 1, 1 },
    [SIDE_UNDER_CORNER] = { target->corner.x, target->corner.y - 4, 1, -1 },
  };

  berth->x = (float) anchors[side].x;
  berth->y = (float) anchors[side].y;
  berth->right = anchors[side].right;
  berth->up = anchors[side].up;
}

static gboolean
is_free (const GArray *cards, Card card)
{
  for (guint i = 0; i < cards->len; i++)
    {
      const Card *other = &g_array_index (cards, Card, i);

      if (fabs (card.middle.x - other->middle.x) < (card.size.x + other->size.x) / 2 + GAP &&
          fabs (card.middle.y - other->middle.y) < (card.size.y + other->size.y) / 2 + GAP)
        return FALSE;
    }
  return TRUE;
}

/* What passes by takes no room from the others. */
static gboolean
try_sides (const OrrX3d *self, OrrX3dBerth *berth, const Target *target, const Side *sides, GArray *cards)
{
  const OrrBakeNode *node = orr_bake_get_node (self->bake, berth->node);
  Card card = { .size = orr_x3d_measure_label (self, node->label_kind, node->content) };

  for (; *sides != SIDE_NONE && cards->len < MAX_CARDS; sides++)
    {
      take_side (berth, target, *sides);
      card.middle = (OrrVec){ target->middle.x + berth->x + berth->right * card.size.x / 2,
                              target->middle.y - berth->y - berth->up * card.size.y / 2 };
      if (!is_free (cards, card))
        continue;
      if (target->is_shown)
        g_array_append_val (cards, card);
      return TRUE;
    }
  return FALSE;
}

/* How far a card must come toward the viewer to be clear of the floor, and of its model's neighbours. */
static double
find_lift (const OrrView *view, const OrrX3dBerth *berth, const Target *target, OrrLabelKind kind,
           double pixel)
{
  gboolean lies_on_top = kind == ORR_LABEL_PLATFORM || kind == ORR_LABEL_LAYER;
  double bottom =
      berth->y / orr_view_get_scale (view, target->middle.z) + (berth->up - 1) * CARD_HEIGHT / 2 * pixel;
  double sunk = (lies_on_top ? target->reach.z : -target->reach.z) - bottom * view->up.z;
  double slope = MAX (-orr_view_get_sight (view, target->pose.position).z, 0.15);
  double lift = MAX (sunk / slope, lies_on_top || target->is_moving ? 0 : orr_vec_length (target->reach));

  return MIN (1.1 * lift + CARD_HEIGHT * pixel, target->middle.z / 2);
}

/* Viewers disagree on where a billboard's Z points, so it is left to carry only a card that cannot be given a
 * place in its model's frame. */
static void
moor (const OrrView *view, OrrX3dBerth *berth, const Target *target, OrrLabelKind kind, double shrink)
{
  double depth = target->middle.z;
  double lift = find_lift (view, berth, target, kind, shrink / orr_view_get_scale (view, depth));
  double pixel = 1 / orr_view_get_scale (view, depth - lift);
  OrrVec sight = orr_view_get_sight (view, target->pose.position);
  OrrVec offset = orr_vec_scale (sight, -lift / orr_vec_dot (sight, view->forward));

  offset = orr_vec_madd (orr_vec_madd (offset, view->right, berth->x * pixel), view->up, berth->y * pixel);
  berth->pixel = (float) (shrink * pixel);
  berth->is_moored = !target->is_turning;
  berth->offset = berth->is_moored ? orr_quat_apply (orr_quat_conjugate (target->pose.rotation), offset)
                                   : (OrrVec){ berth->x * pixel, berth->y * pixel, lift };
}

static void
place (const OrrX3d *self, OrrX3dBerth *berth, GArray *cards)
{
  static const Side habits[ORR_N_LABEL_KINDS][5] = {
    [ORR_LABEL_ANIMATION] = { SIDE_ABOVE, SIDE_NONE },
    [ORR_LABEL_MODEL] = { SIDE_BELOW, SIDE_ABOVE, SIDE_RIGHT, SIDE_LEFT, SIDE_NONE },
    [ORR_LABEL_PLATFORM] = { SIDE_CORNER, SIDE_BELOW, SIDE_ABOVE, SIDE_NONE },
    [ORR_LABEL_MESSAGE] = { SIDE_ABOVE, SIDE_RIGHT, SIDE_BELOW, SIDE_LEFT, SIDE_NONE },
    [ORR_LABEL_LAYER] = { SIDE_UNDER_CORNER, SIDE_BELOW, SIDE_CORNER, SIDE_NONE },
    [ORR_LABEL_CAPTION] = { SIDE_ABOVE, SIDE_BELOW, SIDE_RIGHT, SIDE_LEFT, SIDE_NONE },
  };
  const OrrBakeNode *node = orr_bake_get_node (self->bake, berth->node);
  OrrLabelKind kind = node->label_kind;
  Target target = find_target (self, berth->node);
  double length =
      2 * MAX (node->reach[0], node->reach[1]) * orr_view_get_scale (&self->view, target.middle.z);
  gboolean insists = kind == ORR_LABEL_ANIMATION || (kind == ORR_LABEL_MESSAGE && !target.is_shown);
  gboolean is_legible =
      MAX (orr_box_get_size (target.extent).x, length) >= orr_shortlist_get_least_width (kind);
  /* Seen from low down, a card below a model is clear of the floor only far in front, and would drift. */
  gboolean would_drift = kind == ORR_LABEL_MODEL && target.is_moving && -self->view.forward.z < LOW_SLOPE;
  const Side *sides = habits[would_drift ? ORR_LABEL_CAPTION : kind];
  gboolean has_room = is_legible && try_sides (self, berth, &target, sides, cards);

  if (!has_room)
    take_side (berth, &target, sides[0]);
  if (!has_room && !(insists && is_legible))
    berth->shown_below = (float) (target.middle.z / CLOSE_UP);
  moor (&self->view, berth, &target, kind, berth->shown_below > 0 ? 1.0 / CLOSE_UP : 1);
}

GArray *
orr_x3d_arrange_labels (const OrrX3d *self)
{
  GArray *berths = orr_array_new (sizeof (OrrX3dBerth), NULL);
  g_autoptr (GArray) cards = orr_array_new (sizeof (Card), NULL);

  for (guint32 i = 0; i < self->bake->n_nodes; i++)
    if (orr_bake_get_node (self->bake, i)->kind == ORR_BAKE_LABEL)
      g_array_append_vals (berths, &(OrrX3dBerth){ i }, 1);
  for (OrrLabelKind kind = 0; kind < ORR_N_LABEL_KINDS; kind++)
    for (guint i = 0; i < berths->len; i++)
      if (orr_bake_get_node (self->bake, g_array_index (berths, OrrX3dBerth, i).node)->label_kind == kind)
        place (self, &g_array_index (berths, OrrX3dBerth, i), cards);
  return berths;
}
