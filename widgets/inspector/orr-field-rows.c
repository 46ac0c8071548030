#include "orr-field-rows.h"

#include "model/orr-classes.h"
#include "orr-inspector-rows.h"
#include "orr-property-editor.h"

#include <glib/gi18n.h>

struct _OrrFieldRows
{
  AdwBin parent_instance;
  OrrSession *session;
  OrrSection *section;
  GArray *ids;
  GPtrArray *fields;  /* OrrField: those that have rows */
  GPtrArray *editors; /* each owns its targets */
};

G_DEFINE_FINAL_TYPE (OrrFieldRows, orr_field_rows, ADW_TYPE_BIN)

#define TARGETS "orr-targets"

static GPtrArray *
list_nodes (OrrFieldRows *self)
{
  GPtrArray *nodes = g_ptr_array_new ();

  for (guint i = 0; i < self->ids->len; i++)
    {
      const OrrNode *node =
          orr_document_lookup (orr_session_get_document (self->session), g_array_index (self->ids, OrrId, i));

      if (node)
        g_ptr_array_add (nodes, (gpointer) node);
    }
  return nodes;
}

/* Those that all of @nodes have, and that no mapping stands in for. */
static GPtrArray *
list_fields (const OrrDocument *document, const GPtrArray *nodes)
{
  GPtrArray *fields = g_ptr_array_new ();
  const OrrClass *last = NULL;

  for (guint i = 0; i < nodes->len && (i == 0 || fields->len > 0); i++)
    {
      const OrrClass *class = orr_classes_get (document, nodes->pdata[i]);

      if (i == 0 && class)
        g_ptr_array_extend (fields, class->fields, NULL, NULL);
      for (guint f = class != last ? fields->len : 0; f-- > 0;)
        if (!class || !g_ptr_array_find (class->fields, fields->pdata[f], NULL) ||
            orr_class_substitutes (class, ((const OrrField *) fields->pdata[f])->name))
          g_ptr_array_remove_index (fields, f);
      last = class;
    }
  return fields;
}

static void
finish_editors (OrrFieldRows *self)
{
  for (guint i = 0; i < self->editors->len; i++)
    orr_property_editor_finish (self->editors->pdata[i]);
}

static void
make_rows (OrrFieldRows *self, const GPtrArray *fields)
{
  finish_editors (self);
  g_ptr_array_set_size (self->editors, 0);
  g_ptr_array_set_size (self->fields, 0);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->section = orr_section_new (_("Fields"))));
  for (guint i = 0; i < fields->len; i++)
    {
      const OrrField *field = fields->pdata[i];
      OrrTargets *targets = orr_targets_new ();
      GtkWidget *editor = orr_property_editor_new (self->session, targets, &field->property);

      orr_targets_set_field (targets, field);
      g_object_set_data_full (G_OBJECT (editor), TARGETS, targets, (GDestroyNotify) orr_targets_free);
      orr_section_append (self->section, editor);
      g_ptr_array_add (self->editors, editor);
      g_ptr_array_add (self->fields, (gpointer) field);
    }
}

static gboolean
has_rows_for (OrrFieldRows *self, const GPtrArray *fields)
{
  return fields->len == self->fields->len &&
         memcmp (fields->pdata, self->fields->pdata, fields->len * sizeof (gpointer)) == 0;
}

void
orr_field_rows_update (OrrFieldRows *self)
{
  OrrDocument *document = orr_session_get_document (self->session);
  g_autoptr (GPtrArray) nodes = self->ids->len > 0 && document && orr_classes_list (document)->len > 0
                                    ? list_nodes (self)
                                    : g_ptr_array_new ();
  g_autoptr (GPtrArray) fields = list_fields (document, nodes);

  gtk_widget_set_visible (GTK_WIDGET (self), fields->len > 0);
  if (fields->len > 0 && !has_rows_for (self, fields))
    make_rows (self, fields);
  for (guint i = 0; i < self->editors->len; i++)
    orr_targets_set_nodes (g_object_get_data (self->editors->pdata[i], TARGETS), document,
                           (const OrrNode *const *) nodes->pdata, fields->len > 0 ? nodes->len : 0);
  for (guint i = 0; i < fields->len; i++)
    orr_property_editor_update (self->editors->pdata[i]);
}

void
orr_field_rows_set_nodes (OrrFieldRows *self, const OrrNode *const *nodes, guint count)
{
  gboolean is_same = count == self->ids->len;

  for (guint i = 0; is_same && i < count; i++)
    is_same = g_array_index (self->ids, OrrId, i) == nodes[i]->id;
  if (!is_same)
    finish_editors (self);
  g_array_set_size (self->ids, count);
  for (guint i = 0; i < count; i++)
    g_array_index (self->ids, OrrId, i) = nodes[i]->id;
  if (count == 0)
    orr_field_rows_update (self);
}

GtkWidget *
orr_field_rows_reveal (OrrFieldRows *self, const char *property)
{
  for (guint i = 0; gtk_widget_get_visible (GTK_WIDGET (self)) && i < self->fields->len; i++)
    if (g_str_equal (((const OrrField *) self->fields->pdata[i])->property.name, property))
      {
        orr_section_set_folded (self->section, FALSE);
        return self->editors->pdata[i];
      }
  return NULL;
}

OrrFieldRows *
orr_field_rows_new (OrrSession *session)
{
  OrrFieldRows *self = g_object_new (ORR_TYPE_FIELD_ROWS, "visible", FALSE, NULL);

  self->session = session;
  return self;
}

static void
orr_field_rows_finalize (GObject *object)
{
  OrrFieldRows *self = ORR_FIELD_ROWS (object);

  g_array_unref (self->ids);
  g_ptr_array_unref (self->fields);
  g_ptr_array_unref (self->editors);
  G_OBJECT_CLASS (orr_field_rows_parent_class)->finalize (object);
}

static void
orr_field_rows_class_init (OrrFieldRowsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = orr_field_rows_finalize;
}

static void
orr_field_rows_init (OrrFieldRows *self)
{
  self->ids = g_array_new (FALSE, FALSE, sizeof (OrrId));
  self->fields = g_ptr_array_new ();
  self->editors = g_ptr_array_new ();
}
