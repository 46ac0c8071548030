#include "base/orr-array.h"
#include "render/orr-overlay-private.h"
#include "render/orr-shortlist.h"

#define GAP 2 /* between labels */
#define MAX_TRIED 1500
#define MAX_BODIES 200
#define FEW_MESSAGES 2
#define MIN_LAYER_WIDTH 64      /* on the screen, for it to be named */
#define MIN_DETAILED_HEIGHT 240 /* of a picture, for names to have second lines */

/* The width that the layout leaves each model, and the height of animated text, in metres. */
#define MODEL_ROOM 3.0
#define ANIMATION_HEIGHT 0.46

typedef enum
{
  SIDE_BELOW,
  SIDE_ABOVE,
  SIDE_RIGHT,
  SIDE_LEFT,
  SIDE_CORNER,
  SIDE_UNDER_CORNER,
  SIDE_MIDDLE,
  SIDE_HIGHER,
  SIDE_NONE
} Side;

/* What a label names, on the screen. */
typedef struct
{
  double left, right, top, bottom;
  OrrVec middle; /* with its depth */
  OrrVec corner; /* the nearest to the bottom left */
} Target;

/* A placed name that has a second line to come. */
typedef struct
{
  const OrrLabel *label;
  OrrPlacement name;
  Side side;
  double room;
} Follower;

static gboolean
overlaps (const GArray *others, const OrrPlacement *box, double gap)
{
  for (guint i = 0; i < others->len; i++)
    {
      const OrrPlacement *other = &g_array_index (others, OrrPlacement, i);

      if (box->x < other->x + other->width + gap && other->x < box->x + box->width + gap &&
          box->y < other->y + other->height + gap && other->y < box->y + box->height + gap)
        return TRUE;
    }
  return FALSE;
}

static gboolean
is_free (const OrrOverlay *self, const OrrPlacement *box, double gap)
{
  if (box->x < 0 || box->y < 0 || box->x + box->width > self->width || box->y + box->height > self->height ||
      (box->x < self->corner_width && box->y < self->corner_height))
    return FALSE;

  /* A body's box is larger than its shape, so its rim may be covered. */
  return !overlaps (self->placements, box, gap) && !(self->spare_bodies && overlaps (self->bodies, box, -4));
}

static gboolean
try_place (OrrOverlay *self, OrrPlacement *box, double x, double y, double gap)
{
  box->x = round (x);
  box->y = round (y);
  if (!is_free (self, box, gap))
    return FALSE;
  g_array_append_val (self->placements, *box);
  return TRUE;
}

static gboolean
try_side (OrrOverlay *self, OrrPlacement *box, const Target *target, Side side)
{
  double x = CLAMP (target->middle.x - box->width / 2, 1, MAX (self->width - box->width - 1, 1));
  double y = target->middle.y - box->height / 2;

  switch (side)
    {
    case SIDE_BELOW:
      return try_place (self, box, x, target->bottom + 4, GAP);
    case SIDE_ABOVE:
      return try_place (self, box, x, target->top - box->height - 3, GAP);
    case SIDE_HIGHER:
      return try_place (self, box, x, target->top - 2 * box->height - 3 - 2 * GAP, GAP);
    case SIDE_RIGHT:
      return try_place (self, box, target->right + 4, y, GAP);
    case SIDE_LEFT:
      return try_place (self, box, target->left - box->width - 4, y, GAP);
    case SIDE_CORNER:
      return try_place (self, box, target->corner.x + 7, target->corner.y - box->height - 5, GAP);
    case SIDE_UNDER_CORNER:
      return try_place (self, box, target->corner.x, target->corner.y + 4, GAP);
    default:
      return try_place (self, box, x, y, GAP);
    }
}

/* A fence or a belt is named at its middle. Seen askew, the box around all of it is mostly empty. */
static OrrVec
find_reach (const OrrLabel *label)
{
  OrrVec reach = label->reach;
  double limit = MAX (2 * MIN (reach.x, reach.y), reach.z);

  return label->kind == ORR_LABEL_MODEL ? (OrrVec){ MIN (reach.x, limit), MIN (reach.y, limit), reach.z }
                                        : reach;
}

/* FALSE if it is off the screen. */
static gboolean
find_target (const OrrLabel *label, const OrrView *view, Target *target)
{
  OrrVec reach = find_reach (label);
  OrrBox box = { orr_vec_sub (label->position, reach), orr_vec_add (label->position, reach) };

  *target =
      (Target){ INFINITY,          -INFINITY, INFINITY, -INFINITY, orr_view_project (view, label->position),
                { INFINITY, 0, 0 } };
  for (guint i = 0; i < 8; i++)
    {
      OrrVec pixel = orr_view_project (view, orr_box_get_corner (box, i));

      if (pixel.z <= 0)
        return FALSE;
      target->left = MIN (target->left, pixel.x);
      target->right = MAX (target->right, pixel.x);
      target->top = MIN (target->top, pixel.y);
      target->bottom = MAX (target->bottom, pixel.y);
      if (i >= 4 && pixel.x - pixel.y < target->corner.x - target->corner.y)
        target->corner = pixel;
    }
  return target->right > 0 && target->left < view->width && target->bottom > 0 && target->top < view->height;
}

/* Its width on the screen, or the length of a long model, of which the target is only the middle. */
static double
measure_target (const OrrLabel *label, const OrrView *view, const Target *target)
{
  double length = label->kind == ORR_LABEL_MODEL ? 2 * MAX (label->reach.x, label->reach.y) : 0;

  return MAX (target->right - target->left, length * orr_view_get_scale (view, target->middle.z));
}

/* Tries each of @sides in turn. Returns the one that had room, or SIDE_NONE. */
static Side
try_sides (OrrOverlay *self, OrrPlacement *box, const Target *target, const Side *sides,
           gboolean spare_bodies)
{
  self->spare_bodies = spare_bodies;
  while (*sides != SIDE_NONE && !try_side (self, box, target, *sides))
    sides++;
  return *sides;
}

/* Whether even the shortest text would fit, which is far quicker to learn than a text is to paint. */
static gboolean
has_room (OrrOverlay *self, const Target *target, const Side *sides)
{
  if (try_sides (self, &(OrrPlacement){ .width = 12, .height = 12 }, target, sides, FALSE) == SIDE_NONE)
    return FALSE;
  g_array_set_size (self->placements, self->placements->len - 1);
  return TRUE;
}

/* Where the name @label was in the last arrangement, if it is to stay there. */
static Side
recall_side (const OrrOverlay *self, const OrrLabel *label)
{
  gpointer side;

  return label->kind == ORR_LABEL_MODEL && self->old_sides &&
                 g_hash_table_lookup_extended (self->old_sides, GUINT_TO_POINTER (label->actor), NULL, &side)
             ? (Side) GPOINTER_TO_UINT (side)
             : SIDE_NONE;
}

/* Leaves in @sides those at which the model that @label names can be seen. It is looked for there and at its
 * middle. A name comes when most of those places show, and so as not to blink, stays while any does. */
static gboolean
find_open_sides (OrrOverlay *self, const OrrLabel *label, const Target *target, Side *sides)
{
  double across = (target->right - target->left) / 4, down = (target->bottom - target->top) / 4;
  const OrrVec offsets[] = { [SIDE_BELOW] = { 0, down },
                             [SIDE_ABOVE] = { 0, -down },
                             [SIDE_RIGHT] = { across, 0 },
                             [SIDE_LEFT] = { -across, 0 } };
  guint most_hidden = recall_side (self, label) != SIDE_NONE ? 4 : 2;
  guint n_hidden = (guint) orr_occluders_hide (self->occluders, label, target->middle.x, target->middle.y);

  for (Side side = SIDE_BELOW; side <= SIDE_LEFT && n_hidden <= most_hidden; side++)
    if (orr_occluders_hide (self->occluders, label, target->middle.x + offsets[side].x,
                            target->middle.y + offsets[side].y))
      n_hidden++;
    else
      *sides++ = side;
  *sides = SIDE_NONE;
  return n_hidden <= most_hidden;
}

static void
place_label (OrrOverlay *self, const OrrLabel *label, const Target *target, double pixels_per_metre,
             GArray *followers)
{
  static const struct
  {
    OrrTextStyle style;
    Side sides[6];
  } habits[] = {
    [ORR_LABEL_ANIMATION] = { ORR_TEXT_ANIMATION, { SIDE_ABOVE, SIDE_HIGHER, SIDE_MIDDLE, SIDE_NONE } },
    [ORR_LABEL_MODEL] = { ORR_TEXT_NAME, { SIDE_BELOW, SIDE_ABOVE, SIDE_RIGHT, SIDE_LEFT, SIDE_NONE } },
    [ORR_LABEL_PLATFORM] = { ORR_TEXT_PLATFORM, { SIDE_CORNER, SIDE_BELOW, SIDE_ABOVE, SIDE_NONE } },
    [ORR_LABEL_MESSAGE] = { ORR_TEXT_MESSAGE,
                            { SIDE_ABOVE, SIDE_RIGHT, SIDE_BELOW, SIDE_LEFT, SIDE_HIGHER, SIDE_NONE } },
    [ORR_LABEL_LAYER] = { ORR_TEXT_CAPTION, { SIDE_UNDER_CORNER, SIDE_BELOW, SIDE_CORNER, SIDE_NONE } },
    [ORR_LABEL_CAPTION] = { ORR_TEXT_CAPTION, { SIDE_ABOVE, SIDE_BELOW, SIDE_RIGHT, SIDE_LEFT, SIDE_NONE } },
  };
  OrrTextLook look = { habits[label->kind].style, label->color ? label->color | 0xff : 0, 260, 1, 0 };
  gboolean has_own_place = label->kind == ORR_LABEL_ANIMATION || label->kind == ORR_LABEL_LAYER ||
                           label->kind == ORR_LABEL_PLATFORM;
  Side sides[G_N_ELEMENTS (habits[0].sides)], side;
  OrrPlacement box;

  memcpy (sides, habits[label->kind].sides, sizeof sides);
  if ((label->kind == ORR_LABEL_LAYER && target->right - target->left < MIN_LAYER_WIDTH) ||
      !has_room (self, target, sides) ||
      (label->kind == ORR_LABEL_MODEL && !find_open_sides (self, label, target, sides)))
    return;
  if (label->kind == ORR_LABEL_ANIMATION)
    look = (OrrTextLook){ look.style, look.color, 600, 3,
                          (int) CLAMP (ANIMATION_HEIGHT * pixels_per_metre, 13, 40) };
  box = orr_overlay_make_text (self, label->text, look);
  box.opacity = label->color ? orr_color_split (label->color).alpha : 1;
  box.actor = label->actor;

  side = try_sides (self, &box, target, (Side[]){ recall_side (self, label), SIDE_NONE }, FALSE);

  /* A label covers a model only if it must, and that of a message only while there are few. */
  if (side == SIDE_NONE && !has_own_place)
    side = try_sides (self, &box, target, sides, TRUE);
  if (side == SIDE_NONE && (label->kind != ORR_LABEL_MESSAGE || self->n_messages <= FEW_MESSAGES))
    side = try_sides (self, &box, target, sides, FALSE);
  if (side != SIDE_NONE && label->kind == ORR_LABEL_MODEL)
    g_hash_table_insert (self->sides, GUINT_TO_POINTER (label->actor), GUINT_TO_POINTER (side));
  if (side != SIDE_NONE && label->detail && self->height >= MIN_DETAILED_HEIGHT)
    g_array_append_vals (followers, &(Follower){ label, box, side, MODEL_ROOM * pixels_per_metre }, 1);
}

static void
find_bodies (OrrOverlay *self, const GPtrArray *labels, const OrrView *view)
{
  g_array_set_size (self->bodies, 0);
  for (guint i = 0; i < labels->len && self->bodies->len < MAX_BODIES; i++)
    {
      const OrrLabel *label = labels->pdata[i];
      Target target;

      if ((label->kind == ORR_LABEL_MODEL || label->kind == ORR_LABEL_CAPTION) &&
          find_target (label, view, &target))
        g_array_append_vals (self->bodies,
                             &(OrrPlacement){ .x = target.left,
                                              .y = target.top,
                                              .width = target.right - target.left,
                                              .height = target.bottom - target.top },
                             1);
    }
}

/* As many lines as fit, next to the name. */
static void
place_detail (OrrOverlay *self, const Follower *follower)
{
  const OrrPlacement *name = &follower->name;

  for (int n_lines = 3; n_lines >= 0; n_lines--)
    {
      OrrPlacement box = orr_overlay_make_text (
          self, follower->label->detail,
          (OrrTextLook){ ORR_TEXT_DETAIL, 0, (int) CLAMP (floor (follower->room / 8) * 8 - 8, 104, 240),
                         MAX (n_lines, 1), 0 });
      gboolean beside = follower->side == SIDE_CORNER;

      self->spare_bodies = n_lines > 0;
      box.actor = name->actor;
      if (try_place (self, &box,
                     beside ? name->x + name->width + GAP : name->x + (name->width - box.width) / 2,
                     beside                         ? name->y + (name->height - box.height) / 2
                     : follower->side == SIDE_ABOVE ? name->y - box.height - 1
                                                    : name->y + name->height + 1,
                     0))
        return;
    }
}

/* Those of @labels that are of @kind, and were or were not there before. Returns how many it tried. */
static guint
place_labels (OrrOverlay *self, const GPtrArray *labels, OrrLabelKind kind, gboolean are_old, guint most,
              const OrrView *view, GArray *followers)
{
  guint n_tried = 0;

  for (guint i = 0; i < labels->len && n_tried < most; i++)
    {
      const OrrLabel *label = labels->pdata[i];
      Target target;

      /* A name that is shown outlasts the size that brought it, or it would blink about there. */
      if (label->kind != kind || (recall_side (self, label) != SIDE_NONE) != are_old ||
          !find_target (label, view, &target) ||
          measure_target (label, view, &target) < orr_shortlist_get_least_width (kind) * (are_old ? 0.8 : 1))
        continue;
      place_label (self, label, &target, orr_view_get_scale (view, target.middle.z), followers);
      n_tried++;
    }
  return n_tried;
}

static void
place_tags (OrrOverlay *self)
{
  static const Side sides[] = { SIDE_ABOVE, SIDE_BELOW, SIDE_RIGHT, SIDE_LEFT, SIDE_HIGHER, SIDE_NONE };
  GArray *tags = self->tags;

  self->tags = g_array_set_size (self->placed_tags, 0);
  self->placed_tags = tags;
  for (guint i = 0; i < tags->len; i++)
    {
      const OrrTag *tag = &g_array_index (tags, OrrTag, i);
      OrrVec at = tag->pixel;
      OrrPlacement box =
          orr_overlay_make_text (self, tag->text, (OrrTextLook){ ORR_TEXT_TAG, tag->color, 320, 2, 0 });

      try_sides (self, &box,
                 &(Target){ at.x - tag->room, at.x + tag->room, at.y - tag->room, at.y + tag->room, at },
                 sides, FALSE);
    }
}

const GArray *
orr_overlay_arrange (OrrOverlay *self, const OrrSight *sight, const OrrView *view, double scale)
{
  g_autoptr (GArray) followers = orr_array_new (sizeof (Follower), NULL);
  g_autoptr (GHashTable) old_sides = self->sides;
  g_autoptr (GPtrArray) labels = NULL;
  g_autoptr (OrrOccluders) occluders = orr_occluders_new (sight, view);
  guint n_left = MAX_TRIED;

  self->occluders = occluders;

  self->sides = g_hash_table_new (NULL, NULL);
  self->old_sides = self->moving ? old_sides : NULL;
  labels = orr_shortlist_make (sight, view, self->haste, self->old_sides);
  orr_overlay_start (self, sight->frame->stage, view->width, view->height, scale);
  orr_overlay_place_legends (self, sight->frame->stage);
  place_tags (self);
  find_bodies (self, labels, view);
  self->n_messages = 0;
  for (guint i = 0; i < labels->len; i++)
    self->n_messages += ((const OrrLabel *) labels->pdata[i])->kind == ORR_LABEL_MESSAGE;
  for (OrrLabelKind kind = 0; kind < ORR_N_LABEL_KINDS; kind++)
    {
      n_left -= place_labels (self, labels, kind, TRUE, n_left, view, followers);
      n_left -= place_labels (self, labels, kind, FALSE, n_left, view, followers);

      /* Second lines come before the next kind, or passing messages would make them flicker. */
      for (guint i = 0; i < followers->len; i++)
        place_detail (self, &g_array_index (followers, Follower, i));
      g_array_set_size (followers, 0);
    }
  self->old_sides = NULL;
  self->occluders = NULL;
  return self->placements;
}
