#include "base/orr-array.h"
#include "base/orr-error.h"
#include "base/orr-hash.h"
#include "formats/citygml/orr-gml-reader.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <libxml/parser.h>

#define MAX_DEPTH 200
#define MAX_TEXT (256u << 20)
#define MAX_POINTS 100000000

G_DEFINE_AUTOPTR_CLEANUP_FUNC (xmlParserCtxt, xmlFreeParserCtxt)

typedef struct
{
  OrrGmlReader reader;
  FILE *file;
  double progress_per_byte;
  OrrJob *job;
  xmlParserCtxt *context;
  GError *error;
  GHashTable *tags[2]; /* by libxml2's one copy of each name: the others', and GML's */
  OrrGmlElement elements[MAX_DEPTH + 1];
  guint depth;
} Parser;

OrrSpan
orr_gml_start_get (const OrrGmlStart *self, const char *name)
{
  for (const char **attribute = self->attributes;
       attribute != self->attributes + (gsize) 5 * self->n_attributes; attribute += 5)
    if (g_str_equal (attribute[0], name))
      return orr_span_trim ((OrrSpan){ attribute[3], attribute[4] });
  return orr_span ("");
}

guint64
orr_gml_hash_id (OrrSpan id)
{
  id.start += orr_span_has_prefix (id, "#");
  return orr_hash_span (id, 0);
}

const char *
orr_gml_keep_text (OrrGml *self, OrrSpan text)
{
  g_autofree char *copy = orr_span_is_empty (text) ? NULL : orr_span_dup (text);

  return copy ? g_string_chunk_insert_const (self->texts, g_strdelimit (copy, "\t\r\n", ' ')) : "";
}

static guint
get_line (const Parser *self)
{
  return (guint) MAX (self->context->input->line, 0);
}

static void
refuse (Parser *self, OrrError code, const char *cause)
{
  if (!self->error)
    orr_fail (&self->error, code, self->reader.gml->path, get_line (self), "%s", cause);
  xmlStopParser (self->context);
}

/* Published files often have faults of namespaces, which do no harm here. */
static void
on_error (void *data, const xmlError *cause)
{
  Parser *self = data;
  g_autofree char *message =
      g_strdelimit (g_utf8_make_valid (cause->message ? cause->message : "", -1), "\n", ' ');

  if (!self->error && cause->level == XML_ERR_FATAL)
    orr_fail (&self->error, ORR_ERROR_INVALID, self->reader.gml->path, (guint) MAX (cause->line, 0),
              _("the XML is broken: %s"), g_strstrip (message));
}

/* With no DOCTYPE there are no entities to fetch or to blow up. */
static void
on_doctype (void *data, const xmlChar *name, const xmlChar *public_id, const xmlChar *system_id)
{
  refuse (data, ORR_ERROR_INVALID, _("a DOCTYPE is not allowed in CityGML; delete it"));
}

static const OrrGmlTag *
find_tag (Parser *self, const char *name, const char *prefix, const char *space)
{
  gboolean is_of_gml =
      space ? g_str_has_prefix (space, "http://www.opengis.net/gml") : g_strcmp0 (prefix, "gml") == 0;
  OrrGmlTag *tag = g_hash_table_lookup (self->tags[is_of_gml], name);

  if (!tag)
    {
      tag = g_new (OrrGmlTag, 1);
      *tag = orr_gml_classify (name, is_of_gml);
      g_hash_table_insert (self->tags[is_of_gml], (gpointer) name, tag);
    }
  return tag;
}

static void
open_object (OrrGml *gml, OrrGmlElement *element, const OrrGmlStart *start)
{
  OrrSpan id = orr_gml_start_get (start, "id");
  OrrGmlObject object = {
    .type = orr_gml_keep_text (gml, orr_span (element->name)),
    .id = orr_span_is_empty (id) ? NULL : orr_gml_keep_text (gml, id),
    .parent = element->item.object,
    .line = element->line,
    .items.first = gml->items->len,
    .attributes = orr_array_new (sizeof (OrrGmlAttribute), NULL),
  };

  element->zone = ORR_ZONE_OBJECT;
  element->item =
      (OrrGmlItem){ .object = g_array_append_val (gml->objects, object)->len - 1, .placement = ORR_NONE };
  element->label = NULL;
  element->is_generic = FALSE;
  element->is_object = TRUE;
}

static gboolean
starts_object (const OrrGmlElement *element)
{
  if (element->zone != ORR_ZONE_OUTSIDE)
    return element->kind == ORR_TAG_OBJECT && element->zone != ORR_ZONE_GEOMETRY;
  return element->kind == ORR_TAG_OBJECT ||
         (element[-1].kind == ORR_TAG_MEMBER && !g_str_equal (element->name, "CityModel") &&
          !g_str_equal (element->name, "FeatureCollection"));
}

static void
enter_zone (OrrGml *gml, OrrGmlElement *element, const OrrGmlTag *tag, const OrrGmlStart *start)
{
  if (tag->kind == ORR_TAG_IGNORED || tag->kind == ORR_TAG_APPEARANCE)
    element->zone = tag->kind == ORR_TAG_IGNORED ? ORR_ZONE_IGNORED : ORR_ZONE_APPEARANCE;
  else if (starts_object (element))
    open_object (gml, element, start);
  else if (element->zone == ORR_ZONE_OUTSIDE || element->zone == ORR_ZONE_GEOMETRY)
    return;
  else if (tag->kind == ORR_TAG_GEOMETRY || tag->kind == ORR_TAG_POLYGON)
    {
      element->zone = ORR_ZONE_GEOMETRY;
      element->item.lod = (guint8) MAX (tag->lod, 0);
    }
  else if (tag->kind == ORR_TAG_SURFACE)
    {
      element->zone = ORR_ZONE_SURFACE;
      element->item.role = (guint8) tag->role;
    }
}

static void
note_system (OrrGml *gml, OrrSpan system)
{
  if (orr_span_is_empty (system) || orr_span_is (system, gml->system))
    return;
  if (!*gml->system)
    gml->system = orr_gml_keep_text (gml, system);
  else
    orr_losses_add (gml->omissions, _("Other reference systems are taken to be the same as the first"),
                                       orr_gml_keep_text (gml, system));
}

static void
on_start (void *data, const xmlChar *name, const xmlChar *prefix, const xmlChar *space, int n_spaces,
          const xmlChar **spaces, int n_attributes, int n_defaulted, const xmlChar **attributes)
{
  Parser *self = data;
  OrrGml *gml = self->reader.gml;
  const OrrGmlTag *tag = find_tag (self, (const char *) name, (const char *) prefix, (const char *) space);
  OrrGmlStart start = { (const char **) attributes, (guint) n_attributes };
  OrrSpan id = orr_gml_start_get (&start, "id");
  OrrGmlElement *parent = &self->elements[self->depth], *element = parent + 1;

  if (self->depth == MAX_DEPTH)
    {
      refuse (self, ORR_ERROR_LIMIT, _("its elements are nested deeper than the limit of 200"));
      return;
    }
  self->depth++;
  parent->has_children = TRUE;
  *element = (OrrGmlElement){ parent->zone,
                              parent->item,
                              parent->dimension,
                              parent->label,
                              parent->is_generic,
                              parent->is_in_ring,
                              parent->is_in_anchor,
                              (const char *) name,
                              tag->kind,
                              get_line (self),
                              "",
                              orr_span_is_empty (id) ? 0 : orr_gml_hash_id (id),
                              gml->items->len };
  g_string_truncate (self->reader.text, 0);
  gml->n_buildings += tag->kind == ORR_TAG_OBJECT && g_str_equal (name, "Building");
  gml->n_polygons += tag->kind == ORR_TAG_POLYGON && g_str_equal (name, "Polygon");
  if (element->item.placement == ORR_NONE)
    note_system (gml, orr_gml_start_get (&start, "srsName"));
  if (element->zone < ORR_ZONE_APPEARANCE)
    enter_zone (gml, element, tag, &start);
  if (element->zone == ORR_ZONE_GEOMETRY)
    orr_gml_open_geometry (&self->reader, element, &start);
  else if (element->zone == ORR_ZONE_APPEARANCE)
    orr_gml_open_appearance (&self->reader, element);
  else if (element->zone == ORR_ZONE_OBJECT && !element->is_object)
    orr_gml_open_attribute (&self->reader, element, &start);
}

static void
close_object (OrrGml *gml, const OrrGmlElement *element)
{
  OrrGmlObject *object = orr_gml_get_object (gml, element->item.object);

  object->end = gml->objects->len;
  object->items.end = gml->items->len;
}

static void
on_end (void *data, const xmlChar *name, const xmlChar *prefix, const xmlChar *space)
{
  Parser *self = data;
  OrrGml *gml = self->reader.gml;
  OrrGmlElement *element = &self->elements[self->depth--];

  if (element->is_object)
    close_object (gml, element);
  else if (element->zone == ORR_ZONE_GEOMETRY)
    orr_gml_close_geometry (&self->reader, element);
  else if (element->zone == ORR_ZONE_APPEARANCE)
    orr_gml_close_appearance (&self->reader, element);
  else if (element->zone == ORR_ZONE_OBJECT)
    orr_gml_close_attribute (&self->reader, element);
  else if (element->zone == ORR_ZONE_SURFACE && element[-1].kind == ORR_TAG_GENERIC)
    orr_losses_add (gml->omissions,
                    _("Attributes of single walls, roofs and other surfaces are not imported"), NULL);
  if (element->id && element->kind != ORR_TAG_RING && element->zone < ORR_ZONE_APPEARANCE)
    orr_id_map_insert (
        &gml->ids, element->id,
        g_array_append_vals (gml->ranges, &(OrrIndexRange){ element->first_item, gml->items->len }, 1)->len -
            1);
  if (gml->polygons->points->len > MAX_POINTS)
    refuse (self, ORR_ERROR_LIMIT,
            _("it has more than the limit of 100 million points; split it into tiles"));
  g_string_truncate (self->reader.text, 0);
}

static void
on_text (void *data, const xmlChar *text, int length)
{
  Parser *self = data;
  const OrrGmlElement *element = &self->elements[self->depth];

  if (self->reader.text->len > MAX_TEXT)
    refuse (self, ORR_ERROR_LIMIT, _("an element has more than the limit of 256 MB of text"));
  else if (!element->has_children && element->zone != ORR_ZONE_IGNORED)
    g_string_append_len (self->reader.text, (const char *) text, length);
}

static int
on_hunger (void *data, char *buffer, int size)
{
  Parser *self = data;
  gsize count;

  if (self->error || !orr_job_check (self->job, &self->error))
    return 0;
  count = fread (buffer, 1, (gsize) size, self->file);
  if (ferror (self->file))
    orr_fail (&self->error, ORR_ERROR_READ, self->reader.gml->path, 0, "%s", g_strerror (errno));
  orr_job_set_progress (self->job, (double) ftello (self->file) * self->progress_per_byte);
  return (int) count;
}

static void
parse (Parser *self)
{
  g_autoptr (xmlParserCtxt) context = xmlNewParserCtxt ();

  *context->sax = (xmlSAXHandler){
    .initialized = XML_SAX2_MAGIC,
    .serror = (xmlStructuredErrorFunc) on_error,
    .internalSubset = on_doctype,
    .startElementNs = on_start,
    .endElementNs = on_end,
    .characters = on_text,
    .ignorableWhitespace = on_text,
    .cdataBlock = on_text,
  };
  context->userData = self;
  self->context = context;
  self->elements[0] = (OrrGmlElement){ .item = { .object = ORR_NONE, .placement = ORR_NONE }, .name = "" };

  /* Only the five built-in entities can occur, and NOENT has them resolved in attributes too. */
  xmlFreeDoc (xmlCtxtReadIO (context, on_hunger, NULL, self, NULL, NULL,
                             XML_PARSE_NONET | XML_PARSE_NOENT | XML_PARSE_HUGE));
  if (!self->error && (!context->wellFormed || self->depth > 0))
    orr_fail (&self->error, ORR_ERROR_INVALID, self->reader.gml->path, 0, "%s", _("is not XML"));
}

static void
object_clear (gpointer data)
{
  g_array_unref (((OrrGmlObject *) data)->attributes);
}

static OrrGml *
gml_new (const char *path)
{
  OrrGml *self = g_new0 (OrrGml, 1);

  self->path = g_strdup (path);
  self->system = "";
  self->polygons = orr_polygons_new ();
  self->objects = orr_array_new (sizeof (OrrGmlObject), object_clear);
  self->items = orr_array_new (sizeof (OrrGmlItem), NULL);
  self->placements = orr_array_new (sizeof (OrrGmlPlacement), NULL);
  self->paints = orr_array_new (sizeof (OrrGmlPaint), NULL);
  self->ranges = orr_array_new (sizeof (OrrIndexRange), NULL);
  orr_id_map_init (&self->ids);
  self->texts = g_string_chunk_new (1 << 16);
  self->faults = orr_losses_new ();
  self->omissions = orr_losses_new ();
  return self;
}

OrrGml *
orr_gml_read (const char *path, OrrJob *job, double share, GError **error)
{
  g_autoptr (OrrGml) gml = gml_new (path);
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GArray) numbers = g_array_new (FALSE, FALSE, sizeof (double));
  g_autoptr (GHashTable) city_tags = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  g_autoptr (GHashTable) gml_tags = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  Parser parser = { { gml, text, numbers }, .job = job, .tags = { city_tags, gml_tags } };
  GStatBuf status;

  if (g_stat (path, &status) != 0 || !(parser.file = g_fopen (path, "rbe")))
    {
      orr_fail (error, ORR_ERROR_READ, path, 0, "%s", g_strerror (errno));
      return NULL;
    }
  parser.progress_per_byte = share / (double) MAX (status.st_size, 1);
  xmlInitParser ();
  parse (&parser);
  (void) fclose (parser.file);
  if (!parser.error)
    return g_steal_pointer (&gml);
  g_propagate_error (error, parser.error);
  return NULL;
}

void
orr_gml_free (OrrGml *self)
{
  g_free (self->path);
  orr_polygons_free (self->polygons);
  g_array_unref (self->objects);
  g_array_unref (self->items);
  g_array_unref (self->placements);
  g_array_unref (self->paints);
  g_array_unref (self->ranges);
  orr_id_map_clear (&self->ids);
  g_string_chunk_free (self->texts);
  orr_losses_free (self->faults);
  orr_losses_free (self->omissions);
  g_free (self);
}
