#include "orr-inspector-facts.h"

#include "project/orr-inspect.h"

#include <glib/gi18n.h>

void
orr_inspector_facts_add_readings (OrrInspectorFacts *self, OrrProject *project, guint32 actor, guint32 cell)
{
  const OrrFrame *frame = orr_project_get_frame (project);
  const OrrActor *model = orr_stage_get_actor (frame->stage, actor);
  g_autoptr (GArray) readings = orr_inspect_read_ports (frame, actor, cell);

  if (*orr_actor_get_look (model, 0)->name && (cell != ORR_NONE || !model->cells))
    {
      orr_inspector_facts_add (
          self, _("State"), orr_actor_name_look (model, orr_inspect_get_look (frame, actor, cell)), NULL);
      orr_inspector_facts_offer_why (self, "state");
    }
  for (guint i = 0; (cell != ORR_NONE || !model->cells) && i < orr_machine_count_variables (model->machine);
       i++)
    {
      g_autofree char *value =
          orr_machine_format_variable (model->machine, i, frame->playhead, cell != ORR_NONE ? cell : 0);

      orr_inspector_facts_add (self, orr_machine_name_variable (model->machine, i), value, _("Variable"));
      orr_inspector_facts_offer_why (self, orr_machine_name_variable (model->machine, i));
    }
  for (guint i = 0; frame->stage->in.trace->run && i < orr_actor_count_joints (model); i++)
    {
      const OrrActorJoint *joint = orr_actor_get_joint (model, i);
      g_autofree char *value = orr_inspect_format_joint (frame, joint);

      orr_inspector_facts_add (self, orr_node_get (joint->node, "name")->text, value, _("Joint"));
      orr_inspector_facts_offer_why (self, orr_node_get (joint->node, "name")->text);
    }
  for (guint i = 0; i < readings->len; i++)
    {
      const OrrReading *reading = &g_array_index (readings, OrrReading, i);
      g_autofree char *name =
          g_strdup_printf (reading->kind == ORR_EVENT_INPUT                        ? "→ %s"
                           : reading->kind == ORR_EVENT_OUTPUT && cell == ORR_NONE ? "%s →"
                                                                                   : "%s",
                           reading->port);
      g_autofree char *value = orr_value_to_string (reading->value, ORR_VALUE_EXACT);
      g_autofree char *asked = g_strconcat (reading->kind == ORR_EVENT_INPUT    ? "in."
                                            : reading->kind == ORR_EVENT_OUTPUT ? "out."
                                                                                : "",
                                            reading->port, NULL);

      orr_inspector_facts_add (self, name, *value ? g_strdelimit (value, "\n", ' ') : "—", reading->port);
      orr_inspector_facts_offer_why (self, asked);
    }
}

static void
add_files (OrrInspectorFacts *self, const char *name, char **paths, guint count)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GString) whole = g_string_new (NULL);

  for (guint i = 0; i < count; i++)
    {
      g_autofree char *base = g_filename_display_basename (paths[i]);
      g_autofree char *path = g_filename_display_name (paths[i]);

      g_string_append_printf (text, "%s%s", i ? ", " : "", base);
      g_string_append_printf (whole, "%s%s", i ? "\n" : "", path);
    }
  if (count > 0)
    orr_inspector_facts_add (self, name, text->str, whole->str);
}

void
orr_inspector_facts_add_log (OrrInspectorFacts *self, OrrProject *project)
{
  const OrrReplay *replay = orr_project_get_replay (project);
  const OrrNode *node = orr_project_get_setting (project, &orr_log_type);
  g_autofree char *messages = g_strdup_printf ("%'" G_GUINT64_FORMAT, replay->counts.messages);

  if (orr_node_get (node, "source")->integer == ORR_SOURCE_AUTOMATIC && replay->model)
    add_files (self, _("Found"), (char *[]){ replay->model }, 1);
  else if (orr_node_get (node, "source")->integer == ORR_SOURCE_AUTOMATIC && !replay->levers &&
           *orr_node_get (node, "path")->text)
    orr_inspector_facts_add (self, _("Found"), _("No model that fits"), NULL);
  add_files (self, _("Initial values"), (char **) replay->model_files->pdata, replay->model_files->len);
  if (replay->logs->len > 1)
    add_files (self, _("Read from"), (char **) replay->logs->pdata, replay->logs->len);
  if (replay->dialect)
    {
      orr_inspector_facts_add (self, _("Dialect"), replay->dialect, NULL);
      orr_inspector_facts_add (self, replay->levers ? _("Rows") : _("Messages"), messages, NULL);
    }
}

char *
orr_describe_firings (OrrProject *project, const OrrNode *node)
{
  OrrVisual *visual = orr_project_get_visual (project);

  if (node->type != &orr_rule_type && node->type != &orr_animation_type)
    return NULL;
  if (orr_visual_get_row (visual) < orr_project_get_trace (project)->n_rows)
    return g_strdup ("…");
  return g_strdup_printf ("%'" G_GUINT64_FORMAT "×", orr_visual_count_firings (visual, node));
}
