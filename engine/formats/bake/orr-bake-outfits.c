#include "base/orr-hash.h"
#include "formats/bake/orr-bake-private.h"
#include "formats/bake/orr-bake-store.h"
#include "scene/orr-cell-picture.h"
#include "scene/orr-frame-private.h"

#include <glib/gi18n-lib.h>

/* Of the tolerance, for each of the position, the rotation and the size of a model's shape. */
#define SHAPE_SHARE 0.1

/* Past this many, the shapes of a crowd of cells are blocks. */
#define MAX_CROWD_SHAPES 20000

/* The bytes that the pictures of one cell space may take in all, before they are compressed. */
#define PICTURE_BUDGET 256e6

/* A node that shows the first, the second … of the things that are alike in a drawing. */
typedef struct
{
  guint64 key;
  OrrBakePen pen;
  guint64 look;  /* the latest in which it was used */
  guint n_alike; /* in that look, if it is the first */
} Slot;

/* An outfit, during one look. */
typedef struct
{
  OrrBaker *baker;
  OrrBakeOutfit *outfit;
  guint32 actor;
  OrrPose back; /* from the world to its node */
} Fitting;

OrrBakeOutfit
orr_bake_outfit_make (guint32 node)
{
  return (OrrBakeOutfit){ .node = node, .picture = ORR_NONE, .revision = G_MAXUINT64 };
}

static void
free_slot (gpointer slot)
{
  orr_bake_pen_finish (&((Slot *) slot)->pen);
  g_free (slot);
}

void
orr_bake_outfit_finish (OrrBakeOutfit *self)
{
  g_clear_pointer (&self->slots, g_hash_table_unref);
}

static Slot *
find_slot (const OrrBakeOutfit *outfit, guint64 key)
{
  return outfit->slots ? g_hash_table_lookup (outfit->slots, &key) : NULL;
}

static Slot *
add_slot (const Fitting *self, guint64 key, OrrBakeNode node, guint32 cell)
{
  OrrBakeOutfit *outfit = self->outfit;
  Slot *slot = g_new0 (Slot, 1);

  if (!outfit->slots)
    outfit->slots = g_hash_table_new_full (g_int64_hash, g_int64_equal, NULL, free_slot);
  if (cell != ORR_NONE)
    {
      const OrrCells *cells = orr_stage_get_actor (self->baker->stage, self->actor)->cells;
      g_autofree char *name = orr_cell_dup_name (cells->grid.space, cell);

      node.name = orr_baker_keep_text (self->baker, name);
    }
  orr_bake_pen_start (&slot->pen, self->baker->bake, &node, self->baker->now);
  slot->key = key;
  g_hash_table_add (outfit->slots, slot);
  return slot;
}

static void
update_slot (const OrrBaker *baker, OrrBakePen *pen, const OrrBakeNode *node, double tolerance)
{
  /* What was hidden does not glide to where it shows up. */
  double now = baker->now, since = pen->wholes[ORR_BAKE_VISIBLE] ? baker->since : now;

  orr_bake_pen_move (pen, ORR_BAKE_TRANSLATION, since, now, (OrrBakeValue){ .vec = node->pose.position },
                     tolerance);
  orr_bake_pen_move (pen, ORR_BAKE_ROTATION, since, now, (OrrBakeValue){ .quat = node->pose.rotation },
                     tolerance / MAX (orr_vec_length (node->scale) / 2, tolerance));
  orr_bake_pen_move (pen, ORR_BAKE_SCALE, since, now, (OrrBakeValue){ .vec = node->scale }, tolerance);
  orr_bake_pen_set (pen, ORR_BAKE_COLOR, now, node->color);
  orr_bake_pen_set (pen, ORR_BAKE_TEXT, now, node->content);
  orr_bake_pen_set (pen, ORR_BAKE_VISIBLE, now, TRUE);
}

/* Shows @node in the next free slot of those for its like. */
static void
show (const Fitting *self, const OrrBakeNode *node, guint32 cell, gboolean is_ornament)
{
  OrrBaker *baker = self->baker;
  guint32 like = node->kind == ORR_BAKE_LABEL ? ORR_NONE - 1 - node->label_kind : node->content;
  guint64 key = orr_hash_mix (like, cell);
  Slot *slot = find_slot (self->outfit, key);

  if (!isfinite (orr_vec_length (node->pose.position) + orr_vec_length (node->scale) + node->pose.rotation.w))
    return;
  if (slot && slot->look == baker->look)
    {
      key = orr_hash_mix (key, slot->n_alike++);
      slot = find_slot (self->outfit, key);
    }
  if (slot)
    update_slot (baker, &slot->pen, node,
                 baker->bake->tolerance * (is_ornament ? ORR_BAKE_ORNAMENT_SLACK / 2.0 : SHAPE_SHARE));
  else
    slot = add_slot (self, key, *node, cell);
  slot->look = baker->look;
  slot->n_alike = 1;
  baker->work++;
}

/* Viewers have no bias of depth, so a sheet is lifted off what it lies on. As in our own pictures, the
 * smaller of two is on top. */
static double
find_lift (const OrrInstance *sheet)
{
  double steps = 15 - log2 (fabs ((double) sheet->size[0] * sheet->size[1]));

  return ORR_BAKE_SHEET_LIFT * fmin (fmax (steps, 2), 22) / 22;
}

static void
show_shape (const Fitting *self, guint32 mesh, const OrrInstance *instance)
{
  const OrrMesh *shape = g_array_index (self->baker->bake->meshes, OrrBakeMesh, mesh).mesh;
  OrrBakeNode node = orr_bake_node_make (ORR_BAKE_SHAPE, self->outfit->node, self->actor,
                                         orr_pose_compose (self->back, orr_instance_get_pose (instance)));

  if (shape->flags & ORR_MESH_IS_FLAT)
    node.pose.position = orr_pose_apply (node.pose, (OrrVec){ 0, 0, find_lift (instance) });
  node.scale = orr_instance_get_size (instance);
  node.color = instance->color;
  node.content = mesh;
  show (self, &node, instance->cell, instance->actor == ORR_NONE || self->actor == ORR_NONE);
}

static void
show_pieces (const Fitting *self, const OrrPiece *pieces, guint n_pieces)
{
  for (guint i = 0; i < n_pieces; i++)
    if (pieces[i].mesh != ORR_MESH_SHADOW)
      show_shape (self, orr_baker_find_mesh (self->baker, &pieces[i]), &pieces[i].instance);
}

static guint32
find_text (OrrBaker *baker, const OrrLabel *label)
{
  guint64 key = orr_hash_text (label->detail ? label->detail : "", orr_hash_text (label->text, 0));
  guint32 index = orr_id_map_lookup (&baker->texts, key);
  OrrBakeText text;

  if (index != ORR_NONE)
    return index;
  text.text = g_string_chunk_insert_const (baker->bake->strings, label->text);
  text.detail = label->detail ? g_string_chunk_insert (baker->bake->strings, label->detail) : NULL;
  orr_id_map_insert (&baker->texts, key, baker->bake->texts->len);
  return g_array_append_val (baker->bake->texts, text)->len - 1;
}

static void
show_labels (const Fitting *self, const OrrDrawing *drawing)
{
  self->baker->bake->has_labels |= drawing->n_labels > 0;
  for (guint i = 0; i < drawing->n_labels && !self->baker->options->without_labels; i++)
    {
      const OrrLabel *label = &orr_drawing_get_labels (drawing)[i];
      OrrPose pose = { orr_pose_apply (self->back, label->position), ORR_QUAT_IDENTITY };
      OrrBakeNode node = orr_bake_node_make (ORR_BAKE_LABEL, self->outfit->node, self->actor, pose);

      node.color = label->color;
      node.content = find_text (self->baker, label);
      node.label_kind = label->kind;
      node.reach[0] = (float) label->reach.x;
      node.reach[1] = (float) label->reach.y;
      node.reach[2] = (float) label->reach.z;
      show (self, &node, ORR_NONE, TRUE);
    }
}

static void
hide_if_unused (gpointer key, gpointer value, gpointer data)
{
  const OrrBaker *baker = data;
  Slot *slot = value;

  if (slot->look != baker->look)
    orr_bake_pen_set (&slot->pen, ORR_BAKE_VISIBLE, baker->now, FALSE);
}

static void
hide_the_rest (const Fitting *self)
{
  if (self->outfit->slots)
    g_hash_table_foreach (self->outfit->slots, hide_if_unused, self->baker);
}

static void
report (const Fitting *self, const char *loss)
{
  orr_losses_add (self->baker->options->losses, loss,
                  orr_bake_get_node (self->baker->bake, self->outfit->node)->name);
}

/* Outside a crowd, the drawing has the cells that have shapes. FALSE if they are left to the picture. */
static gboolean
show_crowd (const Fitting *self, const OrrCellPicture *picture, OrrPose pose)
{
  const OrrActor *actor = orr_stage_get_actor (self->baker->stage, self->actor);
  g_autoptr (GArray) cells = g_array_new (FALSE, FALSE, sizeof (guint32));

  if (!picture->has_shapes || !picture->style.is_crowded)
    return TRUE;
  for (gsize i = 0; self->baker->bake->duration == 0 && i < orr_cell_picture_count_places (picture); i++)
    if (picture->forms[i] & ORR_FORM_IS_SHAPED)
      g_array_append_val (cells, picture->cells[i]);
  if (self->baker->bake->duration > 0 || cells->len > MAX_CROWD_SHAPES)
    {
      report (self, _("The shapes of cells in a large space are plain blocks"));
      return FALSE;
    }
  for (guint i = 0; i < cells->len; i++)
    {
      guint32 cell = g_array_index (cells, guint32, i);
      OrrCellDress dress = orr_frame_dress_cell (self->baker->frame, &picture->style, actor, cell,
                                                 orr_cell_picture_get_state (picture, cell));
      OrrPiece piece = { orr_cell_make_instance (&picture->style, &dress, pose, self->actor, cell),
                         dress.mesh };

      show_pieces (self, &piece, 1);
    }
  return TRUE;
}

static void
renew_picture (const Fitting *self, const OrrCellPicture *picture, guint omitted)
{
  OrrBaker *baker = self->baker;
  OrrBakeOutfit *outfit = self->outfit;
  guint64 before = orr_bake_store_get_size (baker->bake->store);

  if (baker->now < outfit->picture_due && baker->now < baker->bake->duration)
    {
      report (self, _("A large cell space skips some of its changes; a shorter range keeps more"));
      outfit->version = 0;
      return;
    }
  if (picture->has_captions)
    report (self, _("The labels of cells in a large space are left out"));
  outfit->picture = orr_baker_find_picture (baker, self->actor, omitted);
  outfit->revision = picture->revision;

  /* A tenth of the budget may be spent ahead of its time. */
  outfit->picture_due = MAX (outfit->picture_due, baker->now - baker->bake->duration / 10) +
                        baker->bake->duration *
                            (double) (orr_bake_store_get_size (baker->bake->store) - before) / PICTURE_BUDGET;
}

/* Each picture of a large space is a shape, and they show in turn. */
static void
show_picture (const Fitting *self, OrrPose pose)
{
  const OrrCellPicture *picture = orr_frame_get_picture (self->baker->frame, self->actor);
  OrrBakeNode node = orr_bake_node_make (ORR_BAKE_SHAPE, self->outfit->node, self->actor, ORR_POSE_IDENTITY);
  guint omitted;

  if (!picture)
    return;
  omitted = show_crowd (self, picture, pose) ? ORR_FORM_IS_SHAPED : 0;
  if (picture->revision != self->outfit->revision)
    renew_picture (self, picture, omitted);
  node.color = ORR_RGB (0xffffff);
  node.content = self->outfit->picture;
  if (node.content != ORR_NONE)
    show (self, &node, ORR_NONE, FALSE);
}

/* A frame would draw all its cells again to find that out. */
static gboolean
is_resting_space (const OrrBaker *baker, const OrrBakeOutfit *outfit, const OrrActor *actor)
{
  return actor->cells && outfit->version > 0 && outfit->row == baker->frame->playhead.row &&
         orr_actor_is_placed_by_stage (actor) && !orr_actor_is_animated (actor) &&
         (!actor->machine || actor->looks->len == 1 || actor->cells->is_pictured) &&
         !orr_actor_may_send (actor, baker->stage);
}

gboolean
orr_baker_dress_model (OrrBaker *self, OrrBakeOutfit *outfit, guint32 actor, OrrPose pose)
{
  Fitting fitting = { self, outfit, actor, orr_pose_invert (pose) };
  const OrrDrawing *drawing;

  if (is_resting_space (self, outfit, orr_stage_get_actor (self->stage, actor)))
    return TRUE;
  drawing = orr_frame_get_drawing (self->frame, ORR_DRAWN_ACTOR, actor);
  if (drawing->version == outfit->version)
    return TRUE;
  outfit->version = drawing->version;
  outfit->row = self->frame->playhead.row;
  show_pieces (&fitting, drawing->pieces, drawing->n_pieces);
  if (drawing->is_space)
    show_picture (&fitting, pose);
  show_labels (&fitting, drawing);
  hide_the_rest (&fitting);
  return drawing->tenure != ORR_LASTS_FOR_EVER;
}

static guint32
add_cable (OrrBaker *self, guint32 cable)
{
  OrrWire wire = orr_stage_get_cable (self->stage, cable);
  OrrBakeNode node = orr_bake_node_make (ORR_BAKE_GROUP, ORR_NONE, ORR_NONE, ORR_POSE_IDENTITY);
  g_autofree char *from = orr_stage_dup_name (self->stage, wire.from);
  g_autofree char *to = orr_stage_dup_name (self->stage, wire.to);
  g_autofree char *name =
      cable < self->stage->terminals->len
          ? g_strdup_printf ("%s.%s", from, g_array_index (self->stage->terminals, OrrTerminal, cable).name)
          : g_strdup_printf ("%s → %s", from, to);

  node.name = orr_baker_keep_text (self, name);
  return orr_bake_add_node (self->bake, &node);
}

/* A wire whose ends stay in place is one shape, rather than the many rods that come last in its drawing. */
static void
show_cable (const Fitting *self, const OrrDrawing *drawing, gboolean is_fixed)
{
  guint n_loose = is_fixed ? 0 : drawing->n_pieces;

  while (n_loose < drawing->n_pieces && drawing->pieces[n_loose].mesh != ORR_MESH_ROD)
    n_loose++;
  show_pieces (self, drawing->pieces, n_loose);
  if (n_loose < drawing->n_pieces)
    {
      const OrrPiece *rods = drawing->pieces + n_loose;
      OrrInstance wire = { rods->instance.position, { 1, 1, 1 }, { 0, 0, 0, 1 },
                           rods->instance.color,    ORR_NONE,    ORR_NONE };

      show_shape (self, orr_baker_join_pieces (self->baker, rods, drawing->n_pieces - n_loose), &wire);
    }
}

void
orr_baker_dress_cable (OrrBaker *self, OrrBakeOutfit *outfit, guint32 cable)
{
  const OrrDrawing *drawing = orr_frame_get_drawing (self->frame, ORR_DRAWN_CABLE, cable);
  Fitting fitting = { self, outfit, ORR_NONE, orr_pose_invert (orr_baker_get_ground (self)) };

  if (drawing->version == outfit->version)
    return;
  outfit->version = drawing->version;
  if (outfit->node == ORR_NONE && drawing->n_pieces > 0)
    outfit->node = add_cable (self, cable);
  show_cable (&fitting, drawing, !orr_stage_carries_cable (self->stage, cable));
  show_labels (&fitting, drawing);
  hide_the_rest (&fitting);
}
