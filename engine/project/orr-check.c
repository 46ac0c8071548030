#include "project/orr-check.h"

#include "model/orr-describe.h"
#include "project/orr-inspect.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  const OrrStage *stage;
  const OrrReplay *replay;
  const OrrAssets *assets;
  const char *path;
  GPtrArray *problems;
} Check;

static void report (Check *self, OrrSeverity severity, const OrrNode *node, const char *format, ...)
    G_GNUC_PRINTF (4, 5);

static void
report (Check *self, OrrSeverity severity, const OrrNode *node, const char *format, ...)
{
  g_autofree char *owner =
      orr_node_dup_path (orr_node_is_model (node) || !node->parent->parent ? node : node->parent);
  g_autofree char *message = NULL;
  va_list args;

  va_start (args, format);
  message = g_strdup_vprintf (format, args);
  va_end (args);
  orr_problems_add (self->problems, severity, self->path, node->line, "%s: %s", owner, message)->node =
      node->id;
}

static void
check_port (Check *self, const OrrNode *node, const char *name)
{
  guint32 actor = orr_stage_find_actor (self->stage, node);
  g_auto (GStrv) ports = orr_inspect_list_ports (self->stage, node);
  g_autofree char *stripped = g_strstrip (g_strdup (name)); /* as rules read it */

  if (!*stripped || self->replay->partial || orr_stage_get_actor (self->stage, actor)->model == ORR_NONE)
    return;
  for (char **port = ports; *port; port++)
    if (g_ascii_strcasecmp (*port, stripped) == 0)
      return;
  report (self, ORR_SEVERITY_WARNING, node, _("the log has no such events on a port “%s”"), name);
}

static void
check_property (Check *self, const OrrNode *node, const OrrProperty *property, OrrDatum value)
{
  if (property->kind == ORR_KIND_REFERENCE && value.id)
    {
      const OrrNode *target = orr_document_lookup (self->stage->in.document, value.id);

      if (!target || target->type != &orr_state_type ||
          target->parent != (orr_node_is_model (node) ? node : node->parent))
        report (self, ORR_SEVERITY_ERROR, node,
                _("“%s” refers to a state that this model does not have"), property->name);
    }
  else if (property->kind == ORR_KIND_PATH && g_hash_table_contains (self->assets->failures, value.text))
    report (self, ORR_SEVERITY_ERROR, node, "%s",
            (const char *) g_hash_table_lookup (self->assets->failures, value.text));
  else if (property->hint == ORR_HINT_MODEL && *value.text && !g_file_test (value.text, G_FILE_TEST_EXISTS))
    report (self, ORR_SEVERITY_ERROR, node, _("the model file “%s” is missing"), value.text);
  else if (property->hint == ORR_HINT_MESH && !*value.text)
    report (self, ORR_SEVERITY_WARNING, node, "%s", _("no mesh file is chosen"));
  else if (property->hint == ORR_HINT_PORT && *value.text)
    check_port (self, node, value.text);
}

static void
check_trigger (Check *self, const OrrNode *node)
{
  g_autofree char *title = orr_describe_title (self->stage->in.document, node);
  OrrMatch match = (OrrMatch) orr_node_get (node, "match")->integer;

  if (node->type == &orr_rule_type && !orr_node_get (node, "to")->id)
    report (self, ORR_SEVERITY_ERROR, node, _("the rule %s leads to no state"), title);
  if (match == ORR_MATCH_ALL && *orr_node_get (node, "value")->text)
    report (self, ORR_SEVERITY_NOTE, node,
            _("%s matches any value; its own counts only with match=\"equals\""), title);
  if (match == ORR_MATCH_RANGE && orr_node_get (node, "above")->real >= orr_node_get (node, "below")->real)
    report (self, ORR_SEVERITY_WARNING, node, _("%s can never match, because its range is empty"), title);
  if (match == ORR_MATCH_EQUALS && !*orr_node_get (node, "value")->text)
    report (self, ORR_SEVERITY_WARNING, node, _("%s has no value to compare with"), title);
}

static void
check_element (Check *self, const OrrNode *node)
{
  const OrrCells *cells = orr_stage_get_actor (self->stage, orr_stage_find_actor (self->stage, node))->cells;
  gint64 element = orr_node_get (node, "element")->integer;

  if (cells && cells->port && element > (gint64) cells->element)
    report (self, ORR_SEVERITY_WARNING, node,
            _("its values have no element %d, so element %u is shown"), (int) element, cells->element);
}

void
orr_check_document (const OrrStage *stage, const OrrReplay *replay, const OrrAssets *assets, const char *path,
                    GPtrArray *problems)
{
  const OrrNode *root = orr_document_get_root (stage->in.document);
  Check check = { stage, replay, assets, path, problems };

  for (const OrrNode *node = orr_node_walk (root, root); node; node = orr_node_walk (node, root))
    {
      for (guint i = 0; i < node->type->n_properties; i++)
        if (orr_node_uses (node, &node->type->properties[i]))
          check_property (&check, node, &node->type->properties[i], node->values[i]);
      if (node->type == &orr_rule_type || node->type == &orr_animation_type)
        check_trigger (&check, node);

      if (node->type == &orr_cell_space_type)
        check_element (&check, node);

      /* A model without rules may well be scenery. */
      if (orr_node_is_model (node) && replay->dialect && !replay->partial &&
          orr_visual_get_model (stage->in.visual, node->id) == ORR_NONE)
        {
          gboolean reacts = node->type == &orr_cell_space_type || *orr_node_get (node, "logged-as")->text ||
                            orr_node_find_child (node, &orr_rule_type) ||
                            orr_node_find_child (node, &orr_animation_type);

          report (&check, reacts ? ORR_SEVERITY_WARNING : ORR_SEVERITY_NOTE, node,
                  _("the log has no model “%s”"), orr_node_get_logged_name (node));
        }
      if (node->parent == root && (node->type == &orr_log_type || node->type == &orr_playback_type) &&
          orr_node_find_child (root, node->type) != node)
        report (&check, ORR_SEVERITY_WARNING, node, _("only the first <%s> is used"), node->type->name);
    }
}
