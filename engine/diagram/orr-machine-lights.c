#include "diagram/orr-machine-lights.h"

#include "diagram/orr-machine-diagram.h"
#include "model/orr-describe.h"
#include "visual/orr-fields.h"
#include "visual/orr-ports.h"
#include "visual/orr-visual-scope.h"

#include <glib/gi18n-lib.h>

/* Of the rules taken on the way, how many are looked at, and how much dimmer each is than the next. */
#define MAX_PASSED 4096
#define AFTERGLOW 0.5

/* In a larger diagram, only the list of problems tells of faulty expressions. */
#define MAX_CHECKED 200

/* In three figures and a letter. */
static void
set_count (OrrItem *item, const char *suffix, guint64 count)
{
  static const char *const units[] = { "", "k", "M", "G", "T", "P", "E" };
  guint unit = 0;

  for (; count >= 1000; unit++)
    count = (count + 500) / 1000;
  g_snprintf (item->badge, sizeof item->badge, "%u%s%s", (guint) count, units[unit], suffix);
}

static void
describe_rule (OrrDiagramEdge *edge, const OrrNode *rule, guint64 count, gboolean is_known)
{
  g_autofree char *words = orr_describe_trigger (rule);
  GString *tooltip = g_string_new (words);

  *edge->item.badge = '\0';
  if (is_known || count > 0)
    {
      set_count (&edge->item, "×", count);
      g_string_append_printf (g_string_append_c (tooltip, '\n'),
                              ngettext ("Taken %lu time in the log", "Taken %lu times in the log", count),
                              (gulong) count);
    }
  if (edge->rank > 0)
    g_string_append_printf (g_string_append_c (tooltip, '\n'),
                            _("Number %u in the order in which rules from here are tried"), edge->rank);
  orr_item_set_flag (&edge->item, ORR_ITEM_DIM, is_known && count == 0);
  g_free (edge->item.tooltip);
  edge->item.tooltip = g_string_free (tooltip, FALSE);
}

static void
describe_transition (OrrDiagramEdge *edge)
{
  GString *tooltip = g_string_new (edge->item.text);

  if (edge->item.flags & ORR_ITEM_DASHED)
    g_string_append_printf (tooltip, "\n%s", _("It stays in the state, whose other delays run on"));
  if (edge->rank > 0)
    g_string_append_printf (g_string_append_c (tooltip, '\n'),
                            _("Number %u in the order in which transitions from here are tried"),
                               edge->rank);
  g_free (edge->item.tooltip);
  edge->item.tooltip = g_string_free (tooltip, FALSE);
}

static gboolean
lacks_channel (const OrrDocument *document, const OrrNode *node)
{
  return node->type == &orr_transition_type && orr_node_get (node, "on")->integer >= ORR_CAUSE_SEND &&
         !orr_document_lookup (document, orr_node_get (node, "channel")->id);
}

static void
blame (OrrItem *item, const char *reason)
{
  item->flags |= ORR_ITEM_FAULTY;
  g_free (item->tooltip);
  item->tooltip = g_strdup (reason);
}

/* Flows and breakpoints are no items, and show on those that they belong to. */
static void
show_attachments (OrrDiagram *diagram, const OrrNode *model, OrrVisual *visual)
{
  OrrItem *any = orr_diagram_find (diagram, ORR_MACHINE_ANY_STATE);

  orr_diagram_clear_flags (diagram, ORR_ITEM_BREAK);
  for (guint i = 0; any && i < orr_node_count_children (model); i++)
    {
      const OrrNode *part = orr_node_get_child (model, i);
      g_autoptr (GArray) faults = part->type == &orr_flow_type && diagram->items->len <= MAX_CHECKED
                                      ? orr_visual_check_node (visual, part)
                                      : NULL;
      OrrItem *item;

      if (faults)
        blame ((item = orr_diagram_find (diagram, orr_node_get (part, "state")->id)) ? item : any,
               g_array_index (faults, OrrExpressionFault, 0).message);
      else if (part->type == &orr_breakpoint_type && orr_node_get (part, "enabled")->integer &&
               (item = orr_diagram_find (
                    diagram,
                    orr_node_get (part, orr_node_get (part, "transition")->id ? "transition" : "state")->id)))
        item->flags |= ORR_ITEM_BREAK;
    }
}

static gboolean
leads_nowhere (const OrrItem *item)
{
  const OrrDiagramEdge *edge = (const OrrDiagramEdge *) item;

  return item->kind == ORR_ITEM_EDGE &&
         (edge->from->id == ORR_MACHINE_NOWHERE || edge->to->id == ORR_MACHINE_NOWHERE);
}

static void
show_fault (OrrItem *item, const OrrNode *node, OrrVisual *visual)
{
  g_autoptr (GArray) faults = orr_visual_check_node (visual, node);

  orr_item_set_flag (item, ORR_ITEM_FAULTY, faults || leads_nowhere (item));
  if (faults || item->kind == ORR_ITEM_BOX)
    {
      g_free (item->tooltip);
      item->tooltip = faults ? g_strdup (g_array_index (faults, OrrExpressionFault, 0).message) : NULL;
    }
}

/* The port or the field that @rule waits for in vain, in words; or NULL. */
static char *
explain_silence (const OrrNode *rule, OrrVisual *visual)
{
  g_autoptr (GArray) ports = orr_ports_list_heard (orr_visual_get_wiring (visual), rule->parent);
  const char *port = orr_node_get (rule, "port")->text;
  const OrrProperty *property;
  g_autofree char *field = NULL;

  if (*port && !orr_ports_find (ports, port, (OrrDirection) orr_node_get (rule, "direction")->integer))
    return g_strdup_printf (_("The log has no such events on a port “%s”"), port);
  field = orr_fields_find_missing (visual, rule, &property);
  return field ? g_strdup_printf (_("The model’s state has no field “%s” in the log"), field) : NULL;
}

/* For a rule that never fires, which is drawn pale. */
static void
show_misspelling (OrrItem *item, const OrrNode *rule, OrrVisual *visual)
{
  g_autofree char *reason = item->flags & ORR_ITEM_FAULTY ? NULL : explain_silence (rule, visual);

  if (reason)
    blame (item, reason);
}

void
orr_machine_lights_color (OrrDiagram *diagram, const OrrStage *stage, const OrrNode *model)
{
  guint32 index = orr_stage_find_actor (stage, model);
  const OrrActor *actor = index == ORR_NONE ? NULL : orr_stage_get_actor (stage, index);

  for (guint i = 0; actor && i < actor->looks->len; i++)
    {
      const OrrLook *look = orr_actor_get_look (actor, i);
      OrrItem *item = look->node ? orr_diagram_find (diagram, look->node->id) : NULL;

      if (item)
        item->color = orr_stage_get_swatch (stage, actor, look);
    }
}

void
orr_machine_lights_describe (OrrDiagram *diagram, const OrrStage *stage, const OrrNode *model,
                             gboolean is_complete)
{
  guint32 index = orr_stage_find_actor (stage, model);
  const OrrActor *actor = index == ORR_NONE ? NULL : orr_stage_get_actor (stage, index);

  orr_machine_lights_color (diagram, stage, model);
  for (guint i = 0; actor && i < diagram->items->len; i++)
    {
      OrrItem *item = diagram->items->pdata[i];
      const OrrNode *node =
          orr_machine_item_is_node (item) ? orr_document_lookup (stage->in.document, item->id) : NULL;

      if (node && node->type == &orr_transition_type)
        describe_transition ((OrrDiagramEdge *) item);
      else if (node && item->kind == ORR_ITEM_EDGE)
        describe_rule ((OrrDiagramEdge *) item, node, orr_visual_count_firings (stage->in.visual, node),
                       is_complete && actor->model != ORR_NONE);
      if (!node || diagram->items->len > MAX_CHECKED)
        continue;
      show_fault (item, node, stage->in.visual);
      if (item->kind == ORR_ITEM_EDGE && item->flags & ORR_ITEM_DIM)
        show_misspelling (item, node, stage->in.visual);
      if (lacks_channel (stage->in.document, node))
        blame (item, _("It has no channel; type one before the ! or the ?"));
    }
  show_attachments (diagram, model, stage->in.visual);
}

static void
count_cells (OrrDiagram *diagram, const OrrMachine *machine, OrrRow row)
{
  g_autofree guint32 *states = g_new (guint32, machine->n_cells);
  g_autofree guint *counts = g_new0 (guint, machine->states->len);

  orr_machine_get_states (machine, row, states);
  for (guint32 i = 0; i < machine->n_cells; i++)
    counts[states[i]]++;
  for (guint i = 0; i < machine->states->len; i++)
    {
      OrrItem *item = orr_diagram_find (diagram, g_array_index (machine->states, OrrId, i));

      if (item && counts[i] > 0)
        {
          set_count (item, "", counts[i]);
          item->flags |= ORR_ITEM_LIT;
        }
    }
}

static void
light (OrrDiagram *diagram, OrrId id)
{
  OrrItem *item = orr_diagram_find (diagram, id);

  if (item)
    item->flags |= ORR_ITEM_LIT;
}

void
orr_machine_lights_show (OrrDiagram *diagram, const OrrMachine *machine, guint32 cell, OrrRow row,
                         gboolean shows_rule)
{
  OrrStanding standing;

  orr_diagram_clear_flags (diagram, ORR_ITEM_LIT);
  for (guint i = 0; i < diagram->boxes->len; i++)
    *((OrrItem *) diagram->boxes->pdata[i])->badge = '\0';
  if (!machine || machine->states->len == 0)
    return;
  if (cell == ORR_NONE && machine->n_cells > 1)
    {
      count_cells (diagram, machine, row);
      return;
    }
  standing = orr_machine_get_standing (machine, row, cell == ORR_NONE ? 0 : cell);
  light (diagram, standing.state);
  if (shows_rule)
    light (diagram, standing.rule);
}

gboolean
orr_machine_lights_flash (OrrDiagram *diagram, const OrrMachine *machine, guint32 cell, OrrRow from,
                          OrrRow to)
{
  guint first = machine ? orr_happenings_count (machine->takings, MIN (from, to)) : 0;
  guint end = machine ? orr_happenings_count (machine->takings, MAX (from, to)) : 0;
  gboolean is_crowd = machine && cell == ORR_NONE && machine->n_cells > 1;
  gboolean any = FALSE;
  double glow = 1;

  for (guint i = 0; i < MIN (end - first, MAX_PASSED) && glow > AFTERGLOW * AFTERGLOW; i++)
    {
      const OrrHappening *taking = orr_happenings_get (machine->takings, to > from ? end - 1 - i : first + i);
      OrrItem *item =
          orr_diagram_find (diagram, g_array_index (machine->rules, OrrTrigger, taking->index).node);

      if (!item || (cell != ORR_NONE && taking->cell != cell))
        continue;
      item->glow = MAX (item->glow, glow);
      glow *= is_crowd ? 1 : AFTERGLOW;
      any = TRUE;
    }
  return any;
}

gboolean
orr_machine_lights_fade (OrrDiagram *diagram, double amount)
{
  gboolean any = FALSE;

  for (guint i = 0; i < diagram->edges->len; i++)
    {
      OrrItem *item = diagram->edges->pdata[i];

      item->glow = MAX (0, item->glow - amount);
      any |= item->glow > 0;
    }
  return any;
}
