#include "model/orr-collider-edit.h"

#include "model/orr-transition-edit.h"
#include "model/orr-tree-edit-private.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  const char *name;
  OrrVec size;
  double height;
} Preset;

static const Preset presets[] = {
  [ORR_COLLIDER_SENSOR] = { N_("Sensor"), { 1, 1, 1 }, 0 },
                            [ORR_COLLIDER_BEAM] = { N_("Beam"), { 0.04, 2, 0.04 }, 0.5 },
                            };

static const OrrNode *
add_state (OrrDocument *document, const OrrNode *model, const char *name)
{
  OrrNode *state = orr_node_new (&orr_state_type, orr_document_make_id (document));

  orr_node_init (state, "name", (OrrDatum){ .text = name });
  return orr_edit_insert (document, state, model);
}

static void
add_machine (OrrDocument *document, const OrrNode *model)
{
  g_auto (OrrTreeEdit) edit = { document };
  const OrrNode *clear = add_state (document, model, "clear");
  const OrrNode *tripped = add_state (document, model, "tripped");

  orr_tree_edit_label (&edit, orr_edit_draw_transition (document, model, clear, tripped),
                       "contact.begins? / out.tripped = value.other", FALSE, NULL);
  orr_tree_edit_label (&edit, orr_edit_draw_transition (document, model, tripped, clear),
                       "contact.ends? [not touching(self)] / out.cleared = value.other", FALSE, NULL);
}

static void
dress (OrrDocument *document, const OrrNode *model, OrrColliderKind kind)
{
  const Preset *preset = &presets[kind];
  g_autofree char *first = g_strdup_printf ("%s 1", _(preset->name));
  g_autofree char *name = orr_edit_dup_free_name (document, model->type, model->parent, first);
  OrrDatum position = *orr_node_get (model, "position");

  position.vector[2] += preset->height;
  orr_document_set (document, model, "name", (OrrDatum){ .text = name });
  orr_document_set (document, model, "position", position);
  orr_document_set (document, model, "collider", (OrrDatum){ .integer = kind });
  orr_placement_set_vector (document, model, "size", preset->size);
}

gboolean
orr_tree_edit_add_sensor (OrrTreeEdit *self, const OrrNode *parent, OrrColliderKind kind, OrrVec point,
                          GError **error)
{
  g_return_val_if_fail (kind == ORR_COLLIDER_SENSOR || kind == ORR_COLLIDER_BEAM, FALSE);

  orr_edit_begin (self->document, _("Add %s"), _(presets[kind].name));
  if (!orr_tree_edit_add_model (self, parent, ORR_SHAPE_BOX, point, error))
    {
      orr_document_cancel (self->document);
      return FALSE;
    }
  dress (self->document, orr_nodes_get (self->result, 0), kind);
  add_machine (self->document, orr_nodes_get (self->result, 0));
  orr_document_commit (self->document);
  return TRUE;
}
