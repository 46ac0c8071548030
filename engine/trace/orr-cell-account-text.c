#include "trace/orr-cell-account-text.h"

#include "base/orr-text.h"

#include <glib/gi18n-lib.h>

static const char *const truths[] = {
  [ORR_TRUTH_FALSE] = N_("false"), [ORR_TRUTH_TRUE] = N_("true"), [ORR_TRUTH_UNDEFINED] = N_("undefined"),
                                    };

const char *
orr_truth_describe (OrrTruth truth)
{
  return _(truths[truth]);
}

static const char *
get_input_port (const OrrCellAccount *self)
{
  return self->link != ORR_NONE ? g_array_index (self->plan->links, OrrCellLink, self->link).cell_port : NULL;
}

static char *
summarize_trial (const OrrCellAccount *self)
{
  const OrrRuleTrial *rule = orr_cell_account_get_rule (self);
  OrrDigits time = orr_time_format (self->moment.time);
  const char *port = get_input_port (self);

  if (!self->firing->has_fired)
    return g_strdup_printf (_("No rule held at %s."), time.text);
  if (!rule)
    return g_strdup_printf (_("It took an input on “%s” at %s."), port, time.text);
  if (port)
    return g_strdup_printf (_("Rule %u of “%s” fired at %s, for an input on “%s”."), rule->number,
                               rule->place.text->name, time.text, port);
  return g_strdup_printf (_("Rule %u of “%s” fired at %s."), rule->number, rule->place.text->name,
                             time.text);
}

char *
orr_cell_account_summarize (const OrrCellAccount *self, gboolean is_of_value)
{
  if (self->kind == ORR_ACCOUNT_TRIAL)
    return summarize_trial (self);
  if (self->kind == ORR_ACCOUNT_INITIAL)
    return g_strdup (is_of_value ? _("It has the value that it started with.")
                                 : _("It has not tried its rules yet."));
  return g_strdup (
      self->is_inferred
      ? _("The rules do not give the log’s value. They may be random, or not the ones that ran.")
      : _("The rules do not give this value, so they are not the ones that ran."));
}

static void
append_value (const OrrCellAccount *self, const double *parts, int digits, GString *out)
{
  double shown[ORR_MAX_CELL_WIDTH];

  for (guint i = 0; i < self->firing->width; i++)
    if (!digits || !isfinite (parts[i]) ||
        !orr_number_parse (orr_span (orr_number_format_rounded (parts[i], digits).text), &shown[i]))
      shown[i] = orr_cell_plan_unround (self->plan, parts[i]);
  orr_cell_value_append (shown, self->firing->width, out);
}

static GString *
append_slot (const OrrCellAccount *self, guint slot, GString *out)
{
  return g_string_append (g_string_append_c (out, slot < self->plan->n_ports ? '~' : '$'),
                          self->plan->slots->pdata[slot]);
}

char *
orr_cell_account_describe_results (const OrrCellAccount *self, int digits)
{
  const GArray *results = self->firing && self->firing->has_fired ? self->firing->results : NULL;
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; results && i < results->len; i++)
    {
      const OrrCellResult *result = &g_array_index (results, OrrCellResult, i);

      g_string_append (text, i > 0 ? ", " : "");
      if (result->slot > 0 || results->len > 1)
        g_string_append (append_slot (self, result->slot, text), " := ");
      append_value (self, result->value.parts, digits, text);
    }
  if (!results || results->len == 0)
    return NULL;
  return self->firing->delay < 0 ? g_strdup_printf (_("%s, with a delay that is no time"), text->str)
                                 : g_strdup_printf (_("%s, with a delay of %s"), text->str,
                                                       orr_time_format_length (self->firing->delay).text);
}

char *
orr_cell_account_name_sight (const OrrCellAccount *self, const OrrCellSight *sight)
{
  GString *name = g_string_new (NULL);

  if (sight->neighbor != ORR_NONE)
    orr_coords_append (&g_array_index (self->plan->neighbors, OrrCoords, sight->neighbor),
                       self->plan->grid.n_dims, name);
  return g_string_free (sight->slot > 0 ? append_slot (self, sight->slot, name) : name, FALSE);
}

char *
orr_cell_account_format_sight (const OrrCellAccount *self, const OrrCellSight *sight, int digits)
{
  GString *text = g_string_new (NULL);

  append_value (self, orr_firing_get_seen (self->firing, sight->neighbor, sight->slot), digits, text);
  return g_string_free (text, FALSE);
}

void
orr_cell_account_append_text (const OrrCellAccount *self, gboolean is_of_value, GString *out)
{
  g_autofree char *summary = orr_cell_account_summarize (self, is_of_value);
  g_autofree char *results = orr_cell_account_describe_results (self, 0);
  g_autofree char *seen = self->firing ? orr_firing_describe_seen (self->firing, self->plan) : NULL;

  g_string_append_printf (out, "  %s\n", summary);
  if (!self->firing)
    return;
  if (self->is_inferred)
    g_string_append_printf (out, "  %s\n", _("This is inferred from the log."));
  for (guint i = 0; i < self->firing->trials->len; i++)
    {
      const OrrRuleTrial *trial = &g_array_index (self->firing->trials, OrrRuleTrial, i);

      g_string_append_printf (out, "  %3u  %-9s  %s\n", trial->number, orr_truth_describe (trial->truth),
                              trial->text);
    }
  g_string_append_printf (g_string_append (out, "  "), _("It saw %s\n"), seen);
  if (results)
    g_string_append_printf (g_string_append (out, "  "), _("It gave %s\n"), results);
}

static void
append_member (GString *out, const char *key, const char *text)
{
  g_string_append_printf (out, "%s\"%s\":", out->str[out->len - 1] == '{' ? "" : ",", key);
  if (text)
    orr_text_append_json (out, text);
  else
    g_string_append (out, "null");
}

static void
append_index (GString *out, const char *key, guint32 index)
{
  if (index == ORR_NONE)
    append_member (out, key, NULL);
  else
    g_string_append_printf (out, ",\"%s\":%u", key, index);
}

static void
append_rules_json (const OrrCellAccount *self, GString *out)
{
  for (guint i = 0; i < self->firing->trials->len; i++)
    {
      const OrrRuleTrial *trial = &g_array_index (self->firing->trials, OrrRuleTrial, i);
      guint line, column;

      orr_rule_place_locate (&trial->place, &line, &column);
      append_member (g_string_append (out, i > 0 ? ",{" : "{"), "rules", trial->place.text->name);
      append_index (out, "number", trial->number);
      append_index (out, "line", line);
      append_member (out, "text", trial->text);
      append_member (out, "condition", truths[trial->truth]);
      g_string_append_c (out, '}');
    }
}

static void
append_results_json (const OrrCellAccount *self, GString *out)
{
  for (guint i = 0; i < self->firing->results->len; i++)
    {
      const OrrCellResult *result = &g_array_index (self->firing->results, OrrCellResult, i);
      g_autoptr (GString) name = append_slot (self, result->slot, g_string_new (NULL));
      g_autoptr (GString) value = g_string_new (NULL);

      append_value (self, result->value.parts, 0, value);
      append_member (g_string_append (out, i > 0 ? ",{" : "{"), "name", name->str);
      append_member (out, "value", value->str);
      g_string_append_c (out, '}');
    }
}

static void
append_sights_json (const OrrCellAccount *self, const OrrSpace *space, GString *out)
{
  for (guint i = 0; i < self->sights->len; i++)
    {
      const OrrCellSight *sight = &g_array_index (self->sights, OrrCellSight, i);
      g_autofree char *name = orr_cell_account_name_sight (self, sight);
      g_autofree char *value = orr_cell_account_format_sight (self, sight, 0);
      g_autoptr (GString) cell = g_string_new (NULL);
      OrrCoords coords = { 0 };

      if (sight->cell != ORR_NONE)
        memcpy (coords.at, orr_space_get_coords (space, sight->cell), space->n_dims * sizeof (guint32));
      orr_coords_append (&coords, space->n_dims, cell);
      append_member (g_string_append (out, i > 0 ? ",{" : "{"), "name", name);
      append_member (out, "value", value);
      append_member (out, "cell", sight->cell != ORR_NONE ? cell->str : NULL);
      append_index (out, "row", sight->row);
      g_string_append_c (out, '}');
    }
}

void
orr_cell_account_append_json (const OrrCellAccount *self, const OrrSpace *space, GString *out)
{
  static const char *const kinds[] = {
    [ORR_ACCOUNT_INITIAL] = "initial", [ORR_ACCOUNT_TRIAL] = "trial", [ORR_ACCOUNT_UNKNOWN] = "unknown"
  };

  append_member (g_string_append_c (out, '{'), "kind", kinds[self->kind]);
  g_string_append_printf (out, ",\"inferred\":%s", self->is_inferred ? "true" : "false");
  append_index (out, "row", self->row);
  if (self->firing)
    {
      append_member (out, "time", orr_time_format (self->moment.time).text);
      append_member (out, "input", get_input_port (self));
      append_member (out, "delay",
                     self->firing->has_fired && self->firing->delay >= 0
                         ? orr_time_format (self->firing->delay).text
                         : NULL);
      append_rules_json (self, g_string_append (out, ",\"tried\":["));
      append_results_json (self, g_string_append (out, "],\"results\":["));
      append_sights_json (self, space, g_string_append (out, "],\"seen\":["));
      g_string_append_c (out, ']');
    }
  g_string_append_c (out, '}');
}
