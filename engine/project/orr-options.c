#include "project/orr-options.h"

#include "base/orr-array.h"
#include "model/orr-cdpp-types.h"
#include "model/orr-couplings.h"
#include "model/orr-describe.h"
#include "model/orr-edit.h"
#include "model/orr-mapping-names.h"
#include "model/orr-references.h"
#include "project/orr-inspect.h"
#include "visual/orr-proposal.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  GArray *options;
  const char *query; /* case-folded */
  guint limit;
} Search;

static void
option_clear (gpointer data)
{
  g_free (((OrrOption *) data)->label);
  g_free (((OrrOption *) data)->detail);
}

/* Folding allocates, which a search through every model can only afford for the names that need it. */
static gboolean
matches (const char *label, const char *query)
{
  g_autofree char *folded = g_str_is_ascii (label) ? NULL : g_utf8_casefold (label, -1);

  if (folded)
    return strstr (folded, query) != NULL;
  for (gsize length = strlen (query); *label; label++)
    if (g_ascii_tolower (*label) == *query && g_ascii_strncasecmp (label, query, length) == 0)
      return TRUE;
  return !*query;
}

/* The new option, or NULL if it is left out. */
static OrrOption *
offer (Search *self, const char *label, OrrDatum value)
{
  if (self->options->len >= self->limit || !matches (label, self->query))
    return NULL;
  g_array_append_vals (self->options, &(OrrOption){ g_strdup (label), NULL, value }, 1);
  return &g_array_index (self->options, OrrOption, self->options->len - 1);
}

static void
offer_text (Search *self, const char *text)
{
  OrrOption *option = offer (self, text, (OrrDatum){ 0 });

  if (option)
    option->value.text = option->label;
}

static void
offer_ports (Search *self, const OrrStage *stage, const OrrNode *node)
{
  g_auto (GStrv) ports = orr_inspect_list_ports (stage, node);

  for (guint i = 0; ports[i]; i++)
    offer_text (self, ports[i]);
}

static void
offer_own_ports (Search *self, const OrrNode *model, gboolean has_outputs)
{
  for (guint i = 0; i < orr_node_count_children (model); i++)
    {
      const OrrNode *port = orr_node_get_child (model, i);

      if (port->type == &orr_port_type && (has_outputs || orr_port_get_end (port).is_input))
        offer_text (self, orr_port_get_end (port).port);
    }
}

static void
offer_targets (Search *self, const OrrDocument *document, const OrrNode *node, const OrrProperty *property)
{
  g_autoptr (GPtrArray) targets = orr_references_list (document, node, property);

  for (guint i = 0; i < targets->len && self->options->len < self->limit; i++)
    {
      const OrrNode *target = targets->pdata[i];
      g_autofree char *title = orr_describe_title (document, target);
      OrrOption *option = offer (self, title, (OrrDatum){ .id = target->id });

      if (option && target->parent->parent && target->parent != orr_node_get_model (node))
        option->detail = orr_node_dup_path (target->parent);
      else if (option && target->type == &orr_transition_type)
        option->detail = orr_describe_detail (document, target);
    }
}

static void
offer_names (Search *self, const OrrDocument *document, const OrrNode *mapping, const OrrProperty *property)
{
  g_autoptr (GPtrArray) names = orr_mapping_list_names (document, mapping, property);

  for (guint i = 0; i < names->len; i++)
    offer_text (self, names->pdata[i]);
}

GArray *
orr_options_list (const OrrStage *stage, const OrrNode *node, const OrrProperty *property, const char *query,
                  guint limit)
{
  g_autofree char *folded = g_utf8_casefold (query, -1);
  Search search = { orr_array_new (sizeof (OrrOption), option_clear), g_strstrip (folded), limit };
  guint n_choices = orr_inspect_count_choices (stage, node, property);

  if (property->unset)
    offer (&search, _(property->unset), property->initial);
  for (guint i = 0; i < n_choices; i++)
    offer (&search, _(property->choices[i].label), (OrrDatum){ .integer = i });
  if (property->hint == ORR_HINT_PORT &&
      (node->type == &orr_transition_type || node->type == &orr_key_type || node->type == &orr_event_type))
    offer_own_ports (&search, node->parent, FALSE);
  else if (property->hint == ORR_HINT_PORT && node->type == &orr_cell_link_type)
    offer_own_ports (&search, node->parent, TRUE);
  else if (property->hint == ORR_HINT_PORT)
    offer_ports (&search, stage, node);
  else if (orr_mapping_names_by (property))
    offer_names (&search, stage->in.document, node, property);
  else if (property->target)
    offer_targets (&search, stage->in.document, node, property);
  return search.options;
}

static void
seed_range (const OrrStage *stage, OrrDocument *document, const OrrNode *space)
{
  const OrrColormap *map = orr_stage_get_actor (stage, orr_stage_find_actor (stage, space))->cells->colormap;
  double low = map->marks[0], high = map->marks[ORR_SCALE_MARKS - 1];

  if (orr_node_get (space, "low")->real != 0 || orr_node_get (space, "high")->real != 1)
    return;
  orr_document_set (document, space, "low",
                    (OrrDatum){ .real = orr_adjustment_apply ((OrrAdjustment){ 1, 0 }, low) });
  orr_document_set (document, space, "high",
                    (OrrDatum){ .real = orr_adjustment_apply ((OrrAdjustment){ 1, 0 }, high) });
}

/* Whether @property decides which values the range of @node is compared with. */
static gboolean
sets_scale (const OrrNode *node, const OrrProperty *property)
{
  return node->type == &orr_binding_type || g_str_equal (property->name, "match");
}

void
orr_options_choose (const OrrStage *stage, OrrDocument *document, OrrTargets *targets,
                    const OrrProperty *property, OrrDatum value)
{
  const OrrNode *leader = orr_targets_get_leader (targets);
  OrrWiring *wiring = orr_visual_get_wiring (stage->in.visual);

  orr_edit_begin (document, _("Change %s"), _(property->label));
  if (orr_targets_count (targets) == 1 && leader->type == &orr_cell_space_type &&
      g_str_equal (property->name, "range") && value.integer)
    seed_range (stage, document, leader);
  orr_targets_set (targets, property, value);
  if (orr_targets_count (targets) == 1 && sets_scale (leader, property))
    orr_edit_fit_range (document, wiring, leader);
  orr_document_commit (document);
}

char *
orr_options_describe (const OrrStage *stage, const OrrNode *node, const OrrProperty *property)
{
  OrrDatum value = *orr_node_get (node, property->name);
  const OrrNode *target;

  if (property->kind == ORR_KIND_CHOICE)
    return g_strdup (_(property->choices[value.integer].label));
  if (orr_datum_equal (property, value, property->initial) &&
      !(orr_property_has_text (property) && *value.text))
    return property->unset ? orr_inspect_describe_unset (stage, node, property) : g_strdup (_("Choose…"));
  if (property->kind != ORR_KIND_REFERENCE)
    return g_strdup (value.text);
  target = orr_document_lookup (stage->in.document, value.id);
  return target ? orr_describe_title (stage->in.document, target) : g_strdup (_("Missing"));
}
