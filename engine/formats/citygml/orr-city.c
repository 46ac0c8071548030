#include "formats/citygml/orr-city.h"

#include "base/orr-array.h"
#include "base/orr-error.h"
#include "base/orr-hash.h"
#include "base/orr-path.h"
#include "formats/citygml/orr-gml-faces.h"
#include "formats/citygml/orr-gml-tags.h"
#include "geometry/orr-polygon-mesh.h"
#include "model/orr-edit.h"

#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

/* Of the progress. */
#define READING_SHARE 0.7

typedef struct
{
  OrrNode *model; /* NULL if there is nothing to draw in it */
  OrrBox box;     /* with all that it holds */
  OrrVec foot;
  guint32 entry;
  gboolean collides;
} Draft;

typedef struct
{
  OrrGml *gml;
  OrrGmlFaces *faces;
  OrrGeoFrame frame;
  Draft *drafts; /* for each object */
  GArray *entries;
} Builder;

gboolean
orr_city_sniff (const char *path)
{
  char head[8192];
  gsize length = 0;
  FILE *file;

  if (orr_path_has_extension (path, ".gml") || orr_path_has_extension (path, ".citygml"))
    return TRUE;
  if (orr_path_has_extension (path, ".orrery") || !g_file_test (path, G_FILE_TEST_IS_REGULAR) ||
      !(file = g_fopen (path, "rbe")))
    return FALSE;

  /* Without its zeros, UTF-16 reads as well. */
  for (gsize i = 0, size = fread (head, 1, sizeof head - 1, file); i < size; i++)
    if (head[i])
      head[length++] = head[i];
  head[length] = '\0';
  (void) fclose (file);
  return strstr (head, "opengis.net/citygml") && !strstr (head, "<orrery");
}

static void
set_text (OrrNode *node, const char *name, const char *text)
{
  orr_node_init (node, name, (OrrDatum){ .text = text });
}

static void
set_vector (OrrNode *node, const char *name, OrrVec value)
{
  orr_node_init (node, name,
                 (OrrDatum){ .vector = { round (value.x * 1e4) / 1e4 + 0.0, round (value.y * 1e4) / 1e4 + 0.0,
                                         round (value.z * 1e4) / 1e4 + 0.0 } });
}

static gboolean
has_area (const OrrPolygons *polygons)
{
  for (guint i = 0; i < orr_polygons_count (polygons); i++)
    if (orr_vec_length (orr_polygons_get_area (polygons, i)) > 1e-7)
      return TRUE;
  return FALSE;
}

/* Returns the box of its own faces, which may be empty. */
static OrrBox
give_shape (Builder *self, guint32 index, OrrNode *model)
{
  g_autoptr (GArray) colors = orr_array_new (sizeof (OrrColor), NULL);
  g_autoptr (OrrPolygons) polygons = orr_gml_faces_collect (self->faces, index, &self->frame, colors);
  OrrBox box = orr_polygons_get_box (polygons);
  g_autofree char *geometry = NULL;
  g_autofree char *paints = NULL;

  orr_node_init (model, "shape", (OrrDatum){ .integer = ORR_SHAPE_NONE });
  if (!has_area (polygons))
    return ORR_BOX_EMPTY;
  orr_node_init (model, "shape", (OrrDatum){ .integer = ORR_SHAPE_MESH });
  set_text (model, "geometry", geometry = orr_polygons_format_wkt (polygons, box.min));
  set_text (model, "surface-colors", paints = orr_polygon_mesh_format_colors (colors));
  return box;
}

/* After those that it holds. Its id comes from the file's, so that two imports of one file are alike. */
static void
draft_object (Builder *self, guint32 index)
{
  const OrrGmlObject *object = orr_gml_get_object (self->gml, index);
  Draft *draft = &self->drafts[index];
  g_autoptr (OrrNode) model =
      orr_node_new (&orr_model_type, orr_hash_text (orr_gml_object_get_title (object),
                                                    object->id ? 0 : orr_hash_count (index)));
  OrrBox own = give_shape (self, index, model);

  draft->box = orr_box_unite (draft->box, own);
  if (orr_box_is_empty (draft->box))
    {
      orr_losses_add (self->gml->omissions, _("Objects that have no surfaces are left out"),
                                               orr_gml_object_get_title (object));
      return;
    }
  own = orr_box_is_empty (own) ? draft->box : own;
  draft->foot = (OrrVec){ orr_box_get_center (own).x, orr_box_get_center (own).y, own.min.z };
  set_vector (model, "size", orr_polygon_mesh_get_size (own));
  draft->model = g_steal_pointer (&model);
  if (object->parent != ORR_NONE)
    self->drafts[object->parent].box = orr_box_unite (self->drafts[object->parent].box, draft->box);
}

static guint32
add_entry (Builder *self, OrrNode *node, guint32 parent)
{
  return g_array_append_vals (self->entries, &(OrrCityEntry){ node, parent }, 1)->len - 1;
}

static void
add_attribute (Builder *self, guint32 entry, const OrrGmlAttribute *attribute)
{
  OrrId holder = g_array_index (self->entries, OrrCityEntry, entry).node->id;
  OrrNode *node = orr_node_new (&orr_attribute_type, orr_hash_mix (holder, self->entries->len - entry));

  set_text (node, "name", attribute->name);
  set_text (node, "value", attribute->value);
  set_text (node, "unit", attribute->unit);
  add_entry (self, node, entry);
}

/* After the one that holds it. */
static void
add_object (Builder *self, guint32 index)
{
  const OrrGmlObject *object = orr_gml_get_object (self->gml, index);
  const Draft *parent =
      object->parent != ORR_NONE ? &self->drafts[object->parent] : &(Draft){ .entry = ORR_NONE };
  Draft *draft = &self->drafts[index];

  set_text (draft->model, "name", object->name ? object->name : orr_gml_object_get_title (object));
  set_vector (draft->model, "position", orr_vec_sub (draft->foot, parent->foot));
  draft->collides = parent->collides || orr_gml_find_style (object->type)->is_obstacle;
  if (draft->collides && !parent->collides)
    {
      orr_node_init (draft->model, "collides", (OrrDatum){ .integer = TRUE });
      set_text (draft->model, "groups", ORR_CITY_GROUP);
      set_text (draft->model, "collides-with", "!" ORR_CITY_GROUP);
    }
  draft->entry = add_entry (self, g_steal_pointer (&draft->model), parent->entry);
  if (object->id)
    add_attribute (self, draft->entry, &(OrrGmlAttribute){ "id", object->id, "" });
  add_attribute (self, draft->entry, &(OrrGmlAttribute){ "type", object->type, "" });
  for (guint i = 0; i < object->attributes->len; i++)
    add_attribute (self, draft->entry, &g_array_index (object->attributes, OrrGmlAttribute, i));
}

static gboolean
add_objects (Builder *self, OrrJob *job, GError **error)
{
  guint count = self->gml->objects->len;
  g_autofree Draft *drafts = self->drafts = g_new0 (Draft, count);

  for (guint i = 0; i < count; i++)
    drafts[i].box = ORR_BOX_EMPTY;
  for (guint i = count; i-- > 0 && orr_job_check (job, NULL);)
    {
      draft_object (self, i);
      orr_job_set_progress (job, 1 - (1 - READING_SHARE) * i / count);
    }
  for (guint i = 0; i < count; i++)
    if (drafts[i].model && orr_job_check (job, NULL))
      add_object (self, i);
    else
      g_clear_pointer (&drafts[i].model, orr_node_free);
  return orr_job_check (job, error);
}

static gboolean
add_georeference (Builder *self, const OrrGeoFrame *scene, GError **error)
{
  const OrrGeoEvidence *evidence = orr_gml_faces_get_evidence (self->faces);
  g_auto (GStrv) faults = orr_losses_describe (self->gml->faults);
  OrrNode *node;

  if (orr_box_is_empty (evidence->box))
    return orr_fail (error, ORR_ERROR_INVALID, self->gml->path, 0, "%s%s%s",
                     self->gml->objects->len > 0
                     ? _("none of its city objects has a surface to draw")
                     : _("has no CityGML objects"), faults[0] ? ". " : "", faults[0] ? faults[0] : "");
  if (!orr_geo_frame_find (&self->frame, self->gml->system, evidence, self->gml->faults))
    return orr_fail (
        error, ORR_ERROR_INVALID, self->gml->path, 0,
        _("“%s” is measured from the Earth’s centre; convert it to a projected or geographic system"),
           self->gml->system);
  if (scene && !orr_geo_frame_adopt (&self->frame, scene))
    orr_losses_add (
        self->gml->faults,
        _("It lies far from the scene’s origin, or is in another system, so it is put in the middle"), NULL);
  if (scene)
    return TRUE;
  node = orr_node_new (&orr_georeference_type, orr_hash_text (orr_georeference_type.name, 0));
  set_text (node, "system", self->gml->system);
  orr_geo_frame_init_node (&self->frame, node);
  add_entry (self, node, ORR_NONE);
  return TRUE;
}

static void
report (GPtrArray *problems, OrrSeverity severity, const char *path, const OrrLosses *losses)
{
  g_auto (GStrv) lines = orr_losses_describe (losses);

  for (char **line = lines; *line; line++)
    orr_problems_add (problems, severity, path, 0, "%s", *line);
}

static void
entry_clear (gpointer data)
{
  g_clear_pointer (&((OrrCityEntry *) data)->node, orr_node_free);
}

OrrCity *
orr_city_read (const char *path, const OrrGeoFrame *scene, OrrJob *job, GError **error)
{
  g_autoptr (OrrGml) gml = orr_gml_read (path, job, READING_SHARE, error);
  g_autoptr (OrrGmlFaces) faces = gml ? orr_gml_faces_new (gml, error) : NULL;
  g_autoptr (GArray) entries = orr_array_new (sizeof (OrrCityEntry), entry_clear);
  Builder builder = { gml, faces, .entries = entries };
  OrrCity *self;

  if (!faces || !add_georeference (&builder, scene, error) || !add_objects (&builder, job, error))
    return NULL;
  self = g_new (OrrCity, 1);
  *self = (OrrCity){ g_steal_pointer (&entries), { gml->n_buildings, gml->n_polygons }, orr_problems_new () };
  report (self->problems, ORR_SEVERITY_WARNING, path, gml->faults);
  report (self->problems, ORR_SEVERITY_NOTE, path, gml->omissions);
  return self;
}

void
orr_city_free (OrrCity *self)
{
  g_array_unref (self->entries);
  g_ptr_array_unref (self->problems);
  g_free (self);
}

/* @taken has each name so far, with the last number that a namesake was given. */
static void
name_apart (OrrNode *model, GHashTable *taken)
{
  g_autofree char *stem = g_strdup (orr_node_get (model, "name")->text);
  guint number = GPOINTER_TO_UINT (g_hash_table_lookup (taken, stem));

  while (number > 0 && g_hash_table_contains (taken, orr_node_get (model, "name")->text))
    {
      g_autofree char *name = g_strdup_printf ("%s %u", stem, ++number);

      set_text (model, "name", name);
    }
  g_hash_table_insert (taken, g_strdup (orr_node_get (model, "name")->text), GUINT_TO_POINTER (1));
  g_hash_table_insert (taken, g_steal_pointer (&stem), GUINT_TO_POINTER (MAX (number, 1)));
}

GPtrArray *
orr_city_insert (OrrCity *self, OrrDocument *document)
{
  const OrrNode *root = orr_document_get_root (document);
  g_autofree const OrrNode **inserted = g_new0 (const OrrNode *, self->entries->len + 1);
  g_autoptr (GHashTable) names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GPtrArray *tops = g_ptr_array_new ();

  for (guint i = 0; i < orr_node_count_children (root); i++)
    if (orr_node_is_model (orr_node_get_child (root, i)))
      g_hash_table_insert (names, g_strdup (orr_node_get (orr_node_get_child (root, i), "name")->text),
                           GUINT_TO_POINTER (1));
  for (guint i = 0; i < self->entries->len; i++)
    {
      OrrCityEntry *entry = &g_array_index (self->entries, OrrCityEntry, i);
      OrrNode *node = g_steal_pointer (&entry->node);

      if (node->id == 0 || orr_document_lookup (document, node->id))
        node->id = orr_document_make_id (document);
      if (orr_node_is_model (node))
        name_apart (node, names);
      inserted[i] = entry->parent == ORR_NONE
                        ? orr_edit_insert (document, node, root)
                        : orr_document_insert (document, node, inserted[entry->parent], NULL);
      if (entry->parent == ORR_NONE && orr_node_is_model (inserted[i]))
        g_ptr_array_add (tops, (gpointer) inserted[i]);
    }
  g_array_set_size (self->entries, 0);
  return tops;
}
