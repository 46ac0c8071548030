#include "scene/orr-stage.h"

#include <glib/gi18n-lib.h>

/* Enough for a sheet to have a box. */
#define SHEET_THICKNESS 0.002

OrrMesh *
orr_stage_find_mesh (const OrrStage *self, const OrrNode *node)
{
  OrrRecipe recipe;

  return orr_recipe_from_node (node, &recipe) ? g_hash_table_lookup (self->in.assets->meshes, &recipe) : NULL;
}

guint
orr_stage_choose_mesh (OrrStage *self, const OrrNode *node)
{
  static const guint primitives[] = { ORR_NONE,      ORR_MESH_BOX,   ORR_MESH_SPHERE,  ORR_MESH_CYLINDER,
                                      ORR_MESH_CONE, ORR_MESH_PLANE, ORR_MESH_CAPSULE, ORR_MESH_TORUS,
                                      ORR_MESH_TUBE, ORR_MESH_DOME,  ORR_MESH_WEDGE,   ORR_MESH_PYRAMID,
                                      ORR_MESH_ARROW };
  OrrShape shape = (OrrShape) orr_node_get (node, "shape")->integer;
  OrrMesh *mesh = orr_shape_needs_file (shape) ? orr_stage_find_mesh (self, node) : NULL;
  guint index;

  if (!mesh)
    return shape < ORR_SHAPE_MESH    ? primitives[shape]
           : shape == ORR_SHAPE_NONE ? ORR_NONE
                                     : ORR_MESH_PLACEHOLDER;
  if ((index = GPOINTER_TO_UINT (g_hash_table_lookup (self->mesh_indices, mesh))))
    return index;
  g_hash_table_insert (self->mesh_indices, mesh, GUINT_TO_POINTER (self->meshes->len));
  g_ptr_array_add (self->meshes, orr_mesh_ref (mesh));
  return self->meshes->len - 1;
}

OrrLook
orr_stage_read_look (OrrStage *self, const OrrNode *node, OrrLook base)
{
  guint mesh = orr_stage_choose_mesh (self, node);
  OrrColor color = (OrrColor) orr_node_get (node, "color")->integer;
  OrrShape shape = (OrrShape) orr_node_get (node, "shape")->integer;

  base.node = node;
  if (shape != ORR_SHAPE_AUTOMATIC)
    {
      base.is_bare = shape == ORR_SHAPE_NONE;
      base.is_scenery = orr_shape_is_scenery (shape);
      base.is_painted =
          mesh != ORR_NONE && ((OrrMesh *) self->meshes->pdata[mesh])->flags & ORR_MESH_IS_PAINTED;
    }
  base.opacity *= orr_node_get (node, "opacity")->real;
  base.mesh = mesh != ORR_NONE ? mesh : base.mesh;
  base.color = color ? color : base.color;
  return base;
}

void
orr_stage_add_looks (OrrStage *self, OrrActor *actor)
{
  OrrLook base = { .name = "", .label = "", .mesh = ORR_NONE, .opacity = 1 };
  const double *size = orr_node_get (actor->source, "size")->vector;

  for (guint axis = 0; axis < 3; axis++)
    base.mirrored |= (size[axis] < 0) << axis;
  if (actor->node->type == &orr_model_type)
    base = orr_stage_read_look (self, actor->source, base);
  for (guint i = 0; actor->machine && i < actor->machine->states->len; i++)
    {
      const OrrNode *state =
          orr_document_lookup (self->in.document, g_array_index (actor->machine->states, OrrId, i));
      OrrLook look = orr_stage_read_look (self, state, base);

      look.name = orr_node_get (state, "name")->text;
      look.label = *orr_node_get (state, "label")->text || actor->cells ? orr_node_get (state, "label")->text
                                                                        : look.name;
      look.hidden = (gboolean) orr_node_get (state, "hidden")->integer;
      g_array_append_val (actor->looks, look);
    }
  if (actor->machine && actor->machine->automatic)
    {
      OrrLook looks[] = { base, base };

      looks[ORR_STATE_PASSIVE].name = N_("passive");
      looks[ORR_STATE_ACTIVE].name = N_("active");
      looks[ORR_STATE_ACTIVE].color =
          base.color ? orr_color_mix (base.color, ORR_RGB (0xffffff), 0.35) : self->in.theme->active;
      g_array_append_vals (actor->looks, looks, G_N_ELEMENTS (looks));
    }
  if (actor->looks->len == 0)
    g_array_append_val (actor->looks, base);
}

OrrColor
orr_stage_get_color (const OrrStage *self, const OrrActor *actor, const OrrLook *look)
{
  OrrColor color = look->color          ? look->color
                   : look->is_painted   ? ORR_RGB (0xffffff)
                   : actor->is_platform ? self->in.theme->platforms[actor->depth % 2]
                                        : self->in.theme->model;

  return look->opacity < 1 ? orr_color_with_alpha (color, look->opacity) : color;
}

OrrColor
orr_stage_get_swatch (const OrrStage *self, const OrrActor *actor, const OrrLook *look)
{
  return look->hidden || ((actor->cells || look->is_painted) && !look->color)
             ? 0
             : orr_stage_get_color (self, actor, look) | 0xff;
}

OrrColor
orr_stage_get_chart_color (const OrrStage *self, const OrrActor *actor, const OrrLook *look)
{
  guint state = (guint) (look - orr_actor_get_look (actor, 0));

  if (look->hidden)
    return 0;
  if (self->in.trace->run && look->node && !orr_node_get (look->node, "color")->integer)
    return state > 0 ? orr_color_mix (orr_color_category (state), self->in.theme->ground, 0.35) : 0;
  return state > 0 || (look->color && !actor->machine->automatic) ? orr_stage_get_color (self, actor, look)
                                                                  : 0;
}

const OrrLook *
orr_actor_find_look (const OrrActor *self, OrrId state)
{
  for (guint i = 0; self->machine && i < self->machine->states->len; i++)
    if (g_array_index (self->machine->states, OrrId, i) == state)
      return orr_actor_get_look (self, i);
  return NULL;
}

const char *
orr_actor_name_look (const OrrActor *self, const OrrLook *look)
{
  return self->machine && self->machine->automatic ? _(look->name) : look->name;
}

static OrrVec
measure_sheet (const OrrStage *self, const OrrNode *node, OrrShape shape, OrrVec size)
{
  const OrrMesh *picture = orr_node_get (node, "stretch")->integer ? NULL : orr_stage_find_mesh (self, node);

  if (picture)
    size = orr_vec_scale (picture->source.max, size.x / picture->source.max.x);
  return shape == ORR_SHAPE_BACKDROP ? (OrrVec){ size.x, SHEET_THICKNESS, size.z }
                                     : (OrrVec){ size.x, size.y, SHEET_THICKNESS };
}

OrrBox
orr_stage_measure (const OrrStage *self, const OrrNode *node)
{
  OrrVec size = orr_placement_get_size (node);
  OrrShape shape =
      node->type == &orr_model_type ? (OrrShape) orr_node_get (node, "shape")->integer : ORR_SHAPE_AUTOMATIC;

  if (shape == ORR_SHAPE_PLANE || shape == ORR_SHAPE_FLOOR_PLAN || shape == ORR_SHAPE_BACKDROP)
    size = measure_sheet (self, node, shape, size);

  return (OrrBox){ { -size.x / 2, -size.y / 2, 0 }, { size.x / 2, size.y / 2, size.z } };
}
