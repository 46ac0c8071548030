#include "base/orr-error.h"
#include "model/orr-assign.h"
#include "model/orr-component-edit.h"
#include "model/orr-edit.h"
#include "model/orr-parameters.h"
#include "model/orr-part-edit.h"
#include "model/orr-placement.h"
#include "model/orr-select-order.h"
#include "orr-script.h"

#include <glib/gi18n.h>

static gboolean
define (OrrEditScript *self, GError **error)
{
  return orr_script_require_models (self, error) &&
         (g_str_equal (self->verb, "define") ? orr_tree_edit_define : orr_tree_edit_detach) (
             &self->edit, self->nodes->pdata[0], error);
}

static gboolean
instantiate (OrrEditScript *self, GError **error)
{
  OrrDocument *document = orr_script_get_document (self);
  const OrrNode *definition = orr_component_get_body (document, self->nodes->pdata[0]),
                *parent = self->nodes->pdata[1];
  g_autofree char *path = orr_node_dup_path (definition);
  OrrVec point = orr_type_can_hold (parent->type, &orr_model_type) ? orr_placement_get_frame (parent).position
                                                                   : (OrrVec){ 0 };

  if (!orr_component_is_definition (definition))
    return orr_fail (error, ORR_ERROR_INVALID, NULL, 0, _("“%s” is not a definition"), path);
  if (!orr_type_can_hold (parent->type, &orr_model_type))
    return orr_fail (error, ORR_ERROR_INVALID, NULL, 0,
                     _("<%s> cannot be added to <%s>"), orr_model_type.name, parent->type->name);
  orr_document_begin (document, self->verb, ORR_ORIGIN_USER);
  if (orr_tree_edit_instantiate (&self->edit, definition, parent, point, error))
    return orr_script_finish_adding (self, self->edit.result->pdata[0], error);
  orr_document_cancel (document);
  return FALSE;
}

static gboolean
replicate (OrrEditScript *self, GError **error)
{
  guint n_numbers = g_strv_length (self->settings);
  OrrVec spacing;

  if (n_numbers != 0 && n_numbers != 3)
    return orr_fail (error, ORR_ERROR_INVALID, NULL, 0, "%s", _("a spacing is three numbers"));
  return orr_script_require_models (self, error) &&
         (n_numbers == 0 || orr_script_read_vector (self->settings, &spacing, error)) &&
         orr_tree_edit_replicate (&self->edit, self->nodes->pdata[0], self->words[0],
                                  n_numbers ? &spacing : NULL, error);
}

static gboolean
set_parameter (OrrDocument *document, const OrrNode *holder, const char *setting, GError **error)
{
  g_auto (GStrv) sides = g_strsplit (setting, "=", 2);
  const OrrNode *parameter = sides[0] ? orr_node_find_named_child (orr_component_get_body (document, holder),
                                                                   &orr_parameter_type, sides[0])
                                      : NULL;
  g_autofree char *path = holder->parent ? orr_node_dup_path (holder) : g_strdup ("/");

  if (!sides[0] || !sides[1])
    return orr_fail (error, ORR_ERROR_INVALID, NULL, 0,
                     _("“%s” is not of the form PARAMETER=VALUE"), setting);
  if (!parameter)
    return orr_fail (error, ORR_ERROR_INVALID, NULL, 0, _("“%s” has no parameter “%s”"), path, sides[0]);
  orr_edit_set_parameter (document, holder, parameter, sides[1]);
  return TRUE;
}

static gboolean
set_parameters (OrrEditScript *self, GError **error)
{
  OrrDocument *document = orr_script_get_document (self);
  gboolean ok = TRUE;

  orr_document_begin (document, self->verb, ORR_ORIGIN_USER);
  for (char **setting = self->settings; ok && *setting; setting++)
    ok = set_parameter (document, self->nodes->pdata[0], *setting, error);
  (ok ? orr_document_commit : orr_document_cancel) (document);
  return ok;
}

static gboolean
shift_in_select (OrrEditScript *self, GError **error)
{
  int side = orr_script_require_models (self, error)
                 ? orr_script_choose (self->words[0], "earlier|later", error)
                 : -1;
  const OrrNode *model = self->nodes->pdata[0];

  return side >= 0 &&
         (orr_select_shift (orr_script_get_document (self), model->parent, model, 2 * side - 1) ||
          orr_fail (error, ORR_ERROR_INVALID, NULL, 0, "%s",
                    side == 0 ? _("It is already first") : _("It is already last")));
}

/* The formatter takes each N_() for a level of nesting. */
/* clang-format off */
const OrrVerb orr_component_verbs[] = {
  { "define", N_("MODEL"), N_("Make it a definition, and leave an instance in its place"), 0, 1, 1, FALSE, define },
  { "instance", N_("DEFINITION PARENT [PROPERTY=VALUE…]"), N_("Add an instance"), 0, 2, 2, TRUE, instantiate },
  { "detach", N_("INSTANCE"), N_("Give it its own copy of the definition"), 0, 1, 1, FALSE, define },
  { "replicate", N_("COUNT MODEL [X Y Z]"), N_("Make it a row of replicas, that far apart"), 1, 1, 1, TRUE, replicate },
  { "parameters", N_("HOLDER PARAMETER=VALUE…"), N_("Set them, or for an instance override them; nothing after = reverts"),
    0, 1, 1, TRUE, set_parameters },
  { "select", N_("earlier|later MODEL"), N_("Move it in the order of simultaneous events"), 1, 1, 1, FALSE, shift_in_select },
  { 0 },
};
/* clang-format on */
