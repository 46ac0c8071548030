#include "base/orr-error.h"
#include "model/orr-assign-parameter.h"
#include "model/orr-assign.h"
#include "model/orr-connector-edit.h"
#include "model/orr-parameters.h"
#include "model/orr-placement.h"
#include "model/orr-snap.h"
#include "model/orr-transform.h"
#include "orr-command-library.h"
#include "orr-script.h"

#include <glib/gi18n.h>

#define REACH 1.0

gboolean
orr_script_apply_setting (OrrDocument *document, const OrrNode *model, const char *setting, GError **error)
{
  g_autofree char *name = g_strndup (setting, strcspn (setting, "="));
  const OrrNode *parameter =
      model->type == &orr_model_type
          ? orr_node_find_named_child (orr_component_get_body (document, model), &orr_parameter_type, name)
          : NULL;

  return parameter && strchr (setting, '=')
             ? orr_parameter_assign (document, model, parameter, strchr (setting, '=') + 1, error)
             : orr_assign_to (document, model, setting, error);
}

/* It is snapped after its settings, which may move its connectors. */
static gboolean
add (OrrEditScript *self, GError **error)
{
  g_autoptr (OrrStock) stock = orr_open_stock ();
  const OrrStockItem *component = orr_stock_find (stock, self->words[0], error);
  OrrDocument *document = orr_script_get_document (self);
  const OrrNode *node = self->nodes->pdata[0], *added;
  gboolean appends = g_str_equal (self->verb, "append"), ok;
  OrrVec point = orr_node_is_model (node) ? orr_placement_get_world (node).position : (OrrVec){ 0 };

  if (!component || ((appends || node->parent) && !orr_script_require_models (self, error)))
    return FALSE;
  orr_document_begin (document, self->verb, ORR_ORIGIN_USER);
  ok = orr_stock_item_add (component, &self->edit, appends ? node->parent : node, NULL, point, error);
  added = ok ? self->edit.result->pdata[0] : NULL;
  for (char **setting = self->settings; ok && *setting; setting++)
    ok = orr_script_apply_setting (document, added, *setting, error);
  if (ok && appends && !orr_snap_append (document, added, node))
    ok = orr_fail (error, ORR_ERROR_INVALID, NULL, 0,
                   _("“%s” has no free connector that fits “%s”"), orr_node_get (node, "name")->text,
                      component->title);
  (ok ? orr_document_commit : orr_document_cancel) (document);
  return ok;
}

/* "MODEL" or "MODEL.PORT". Its model is NULL on failure. */
static OrrEnd
read_end (const OrrDocument *document, const char *word, GError **error)
{
  const char *dot = strrchr (word, '.');
  const OrrNode *whole = orr_address_find (document, word, NULL);
  g_autofree char *address = dot && !whole ? g_strndup (word, dot - word) : g_strdup (word);
  OrrEnd end = { orr_address_find (document, address, error), dot && !whole ? dot + 1 : NULL };

  if (end.model && !orr_node_is_model (end.model))
    {
      orr_fail (error, ORR_ERROR_INVALID, NULL, 0, _("“%s” is not a model"), address);
      end.model = NULL;
    }
  return end;
}

static gboolean
join (OrrEditScript *self, GError **error)
{
  OrrDocument *document = orr_script_get_document (self);
  OrrEnd from = read_end (document, self->words[0], error);
  OrrEnd to = from.model ? read_end (document, self->words[1], error) : from;
  OrrConnector pair[2];

  if (!to.model)
    return FALSE;
  return orr_connectors_match (document, from, to, pair)
             ? orr_edit_connect (document, &pair[0], &pair[1], FALSE, error)
             : orr_fail (error, ORR_ERROR_INVALID, NULL, 0,
                         _("“%s” and “%s” have no connectors that fit"), self->words[0], self->words[1]);
}

static gboolean
isolate (OrrEditScript *self, GError **error)
{
  return orr_script_require_models (self, error) &&
         orr_edit_isolate (orr_script_get_document (self), self->nodes->pdata[0], error);
}

static gboolean
snap (OrrEditScript *self, GError **error)
{
  OrrDocument *document = orr_script_get_document (self);
  g_autoptr (GPtrArray) models = orr_transform_list_movable (self->nodes);
  g_autoptr (GArray) joints = orr_snap_list_joints (document, models);
  gboolean is_joined;

  orr_document_begin (document, self->verb, ORR_ORIGIN_USER);
  is_joined = orr_snap_settle (document, models, joints, REACH);
  orr_document_commit (document);
  return is_joined || orr_fail (error, ORR_ERROR_INVALID, NULL, 0, "%s",
                                _("it is locked, or no free connector that fits is within a metre"));
}

static gboolean
update (OrrEditScript *self, GError **error)
{
  g_autoptr (OrrStock) stock = orr_open_stock ();
  const OrrStockItem *component =
      orr_script_require_models (self, error)
          ? orr_stock_find_origin (stock, self->edit.document, self->nodes->pdata[0], error)
          : NULL;

  if (component)
    orr_transplant_update (&self->edit, component->document, component->definition);
  return component != NULL;
}

/* clang-format off */
const OrrVerb orr_library_verbs[] = {
  { "component", N_("NAME PARENT [PROPERTY|PARAMETER=VALUE…]"), N_("Add a component of the library"), 1, 1, 1, TRUE, add },
  { "append", N_("NAME MODEL [PROPERTY|PARAMETER=VALUE…]"), N_("Add one at the free end of a model, connected"), 1, 1, 1, TRUE, add },
  { "connect", N_("MODEL[.PORT] MODEL[.PORT]"), N_("Join two connectors where they stand"), 2, 0, 0, FALSE, join },
  { "disconnect", N_("MODEL"), N_("Part all its connectors"), 0, 1, 1, FALSE, isolate },
  { "snap", N_("MODEL…"), N_("Move and turn them to meet a connector within a metre"), 0, 1, ORR_MANY, FALSE, snap },
  { "update", N_("MODEL"), N_("Make its definition like the library’s again"), 0, 1, 1, FALSE, update },
  { 0 },
};
/* clang-format on */
