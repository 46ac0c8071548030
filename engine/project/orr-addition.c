#include "project/orr-addition.h"

#include "base/orr-path.h"
#include "formats/mesh/orr-mesh-file.h"
#include "geometry/orr-sketch.h"
#include "model/orr-kin.h"
#include "project/orr-project-edit.h"

#include <glib/gi18n-lib.h>

#define PICTURE_WIDTH 20
#define SPACING 1.2 /* in a row, as a multiple of the width */

const OrrUnit orr_units[] = {
  { "m", N_("Metres"), 1 },
    { "cm", N_("Centimetres"), 0.01 },
      { "mm", N_("Millimetres"), 0.001 },
        { "in", N_("Inches"), 0.0254 },
          { "ft", N_("Feet"), 0.3048 },
            { "km", N_("Kilometres"), 1000 }, { 0 },
          };

OrrShape
orr_addition_guess_shape (const char *path)
{
  if (orr_path_has_extension (path, ".png") || orr_path_has_extension (path, ".jpg") ||
      orr_path_has_extension (path, ".jpeg"))
    return ORR_SHAPE_FLOOR_PLAN;
  return orr_mesh_file_is_known (path) ? ORR_SHAPE_MESH : ORR_SHAPE_AUTOMATIC;
}

OrrRecipe
orr_addition_get_recipe (const OrrAddition *self)
{
  OrrShape shape = self->shape ? self->shape : orr_addition_guess_shape (self->path);

  if (shape == ORR_SHAPE_FLOOR_PLAN || shape == ORR_SHAPE_BACKDROP)
    return (OrrRecipe){ shape, self->path, "" };
  if (shape == ORR_SHAPE_TERRAIN)
    return (OrrRecipe){ shape, self->path, self->texture ? self->texture : "", .painted = TRUE };
  return (OrrRecipe){ ORR_SHAPE_MESH, self->path, "", self->up, .stretch = TRUE, .painted = TRUE };
}

/* Most things are between a hand and a building in size, and STL files are mostly parts in millimetres. */
static double
guess_unit (const OrrAsset *asset)
{
  OrrVec size = orr_box_get_size (asset->mesh->source);
  double extent = MAX (size.x, MAX (size.y, size.z));

  if (orr_mesh_file_has_unit (asset->recipe->path))
    return 1;
  if (orr_path_has_extension (asset->recipe->path, ".stl"))
    return extent > 20 ? 0.001 : 1;
  return extent > 1000 ? 0.001 : extent > 60 ? 0.01 : 1;
}

void
orr_addition_guess (OrrAddition *self, const OrrAsset *asset)
{
  self->shape = orr_addition_get_recipe (self).shape;
  self->unit = self->unit > 0 ? self->unit : guess_unit (asset);
  self->width = self->width > 0 ? self->width : PICTURE_WIDTH;
  self->height = self->height > 0 ? self->height : self->width / 5;
}

/* From the axis that was up when @asset was read to the one that is chosen. */
static OrrVec
turn (const OrrAddition *self, const OrrAsset *asset, OrrVec point)
{
  OrrVec in_file = orr_mesh_file_lay_down (point, asset->recipe->up ? asset->recipe->up : asset->intake.up);

  return orr_mesh_file_stand_up (in_file, self->up ? self->up : asset->intake.up);
}

static OrrBox
measure_mesh (const OrrAddition *self, const OrrAsset *asset)
{
  OrrBox box = ORR_BOX_EMPTY;

  orr_box_add_point (&box, orr_vec_scale (turn (self, asset, asset->mesh->source.min), self->unit));
  orr_box_add_point (&box, orr_vec_scale (turn (self, asset, asset->mesh->source.max), self->unit));
  return box;
}

OrrImage *
orr_addition_sketch (const OrrAddition *self, const OrrAsset *asset, guint side)
{
  OrrVec size = orr_box_get_size (asset->mesh->source);
  OrrVec axes[] = { turn (self, asset, (OrrVec){ size.x, 0, 0 }),
                    turn (self, asset, (OrrVec){ 0, size.y, 0 }),
                    turn (self, asset, (OrrVec){ 0, 0, size.z }) };

  return orr_sketch_mesh (asset->mesh, axes, orr_theme_get (FALSE)->model, side);
}

OrrBox
orr_addition_measure (const OrrAddition *self, const OrrAsset *asset)
{
  OrrAddition full = *self;
  OrrVec pixels = asset->mesh->source.max;
  double other;

  orr_addition_guess (&full, asset);
  if (full.shape == ORR_SHAPE_MESH)
    return measure_mesh (&full, asset);
  other = full.width * MAX (pixels.y, pixels.z) / pixels.x;
  if (full.shape == ORR_SHAPE_BACKDROP)
    return (OrrBox){ { -full.width / 2, 0, 0 }, { full.width / 2, 0, other } };
  return (OrrBox){ { -full.width / 2, -other / 2, 0 },
                   { full.width / 2, other / 2, full.shape == ORR_SHAPE_TERRAIN ? full.height : 0 } };
}

/* The size of the row that they stand in. */
static OrrVec
measure_row (const OrrAddition *additions, const GPtrArray *assets)
{
  OrrVec row = { 0 };

  for (guint i = 0; i < assets->len; i++)
    {
      OrrVec size = orr_box_get_size (orr_addition_measure (&additions[i], assets->pdata[i]));

      row = (OrrVec){ row.x + size.x * SPACING, MAX (row.y, size.y), MAX (row.z, size.z) };
    }
  return row;
}

OrrVec
orr_project_find_place (OrrProject *self, const OrrAddition *additions, const GPtrArray *assets, OrrVec point)
{
  g_auto (OrrTreeEdit) edit = orr_project_start_tree_edit (self);
  const OrrNode *root = orr_document_get_root (edit.document);
  OrrShape shape = orr_addition_get_recipe (additions).shape;
  OrrVec size = measure_row (additions, assets);
  OrrBox box = { { -size.x / 2, -size.y / 2, 0 }, { size.x / 2, size.y / 2, size.z } };

  if (orr_shape_is_scenery (shape) && !orr_node_holds_models (root))
    return (OrrVec){ 0 };
  if (additions->keep_origin)
    {
      box = ORR_BOX_EMPTY;
      for (guint i = 0; i < assets->len; i++)
        orr_box_add_box (&box, ORR_POSE_IDENTITY, orr_addition_measure (&additions[i], assets->pdata[i]));
    }
  return orr_tree_edit_find_place (&edit, root, shape, box, point);
}

static char *
choose_name (const OrrNode *parent, const char *path)
{
  g_autofree char *raw = orr_path_dup_stem (path);
  g_autofree char *stem = g_filename_display_name (raw);
  char *name = g_strdup (stem);

  for (guint number = 2; orr_node_find_named_child (parent, &orr_model_type, name); number++)
    {
      g_free (name);
      name = g_strdup_printf ("%s %u", stem, number);
    }
  return name;
}

/* It need not be read again, unless it was read in another way. */
static void
offer (OrrProject *self, const OrrRecipe *recipe, OrrAsset *asset)
{
  OrrAssets *assets = orr_project_get_assets (self);

  if (!orr_recipe_equal (recipe, asset->recipe))
    return;
  if (g_hash_table_contains (assets->tables.meshes, recipe))
    orr_project_restage (self); /* others show the older reading */
  orr_assets_put (assets, asset);
}

static const OrrNode *
add_model (OrrProject *self, const OrrAddition *addition, OrrAsset *asset, const OrrNode *parent,
           OrrVec position)
{
  OrrDocument *document = orr_project_get_document (self);
  OrrNode *node = orr_node_new (&orr_model_type, orr_document_make_id (document));
  OrrRecipe recipe = orr_addition_get_recipe (addition);
  g_autofree char *name = choose_name (parent, addition->path);
  const OrrNode *model;

  offer (self, &recipe, asset);
  orr_node_init (node, "name", (OrrDatum){ .text = name });
  orr_recipe_init_node (&recipe, node);
  model = orr_edit_insert (document, node, parent);
  orr_placement_set_vector (document, model, "size",
                            orr_box_get_size (orr_addition_measure (addition, asset)));
  orr_placement_set_world (document, model, (OrrPose){ position, orr_placement_get_frame (parent).rotation });
  return model;
}

GPtrArray *
orr_project_add_assets (OrrProject *self, const OrrAddition *additions, const GPtrArray *assets,
                        const OrrNode *parent, OrrVec position)
{
  OrrDocument *document = orr_project_get_document (self);
  GPtrArray *models = g_ptr_array_new ();
  double x = -measure_row (additions, assets).x / 2;
  if (assets->len == 1)
    orr_edit_begin (document, _("Add %s"), _(orr_shapes[orr_addition_get_recipe (additions).shape].label));
  else
    orr_edit_begin (document, "%s", _("Add Files"));
  for (guint i = 0; i < assets->len; i++)
    {
      OrrBox box = orr_addition_measure (&additions[i], assets->pdata[i]);
      double room = orr_box_get_size (box).x * SPACING;
      OrrVec foot = { orr_box_get_center (box).x, orr_box_get_center (box).y, box.min.z };

      g_ptr_array_add (
          models,
          (gpointer) add_model (
              self, &additions[i], assets->pdata[i], parent,
              orr_vec_add (position, additions[i].keep_origin ? foot : (OrrVec){ x + room / 2, 0, 0 })));
      x += room;
    }
  orr_document_commit (document);
  return models;
}

const OrrNode *
orr_project_add_file (OrrProject *self, const OrrAddition *addition, const OrrNode *parent, OrrVec position,
                      OrrJob *job, GError **error)
{
  OrrRecipe recipe = orr_addition_get_recipe (addition);
  g_autoptr (OrrAsset) asset = orr_asset_read (&recipe, job);
  g_autoptr (GPtrArray) assets = g_ptr_array_new ();
  g_autoptr (GPtrArray) models = NULL;

  if (!asset->mesh)
    {
      g_propagate_error (error, g_error_copy (asset->error));
      return NULL;
    }
  g_ptr_array_add (assets, asset);
  models = orr_project_add_assets (self, addition, assets, parent, position);
  return models->pdata[0];
}

void
orr_project_resize_model (OrrProject *self, const OrrNode *model, const OrrAddition *addition,
                          const OrrAsset *asset)
{
  OrrDocument *document = orr_project_get_document (self);
  OrrRecipe recipe = orr_addition_get_recipe (addition);

  orr_edit_begin (document, "%s", _("Set True Size"));
  orr_document_set (document, model, "shape", (OrrDatum){ .integer = recipe.shape });
  orr_document_set (document, model, "up", (OrrDatum){ .integer = recipe.up });
  orr_document_set (document, model, "stretch", (OrrDatum){ .integer = recipe.stretch });
  orr_placement_set_size (document, model, orr_box_get_size (orr_addition_measure (addition, asset)));
  orr_document_commit (document);
}
