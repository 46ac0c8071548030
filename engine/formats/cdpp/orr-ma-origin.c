#include "formats/cdpp/orr-ma-import.h"

#include "cells/orr-rule-lexer.h"
#include "model/orr-cell-reading.h"

#include <glib/gi18n-lib.h>

void
orr_ma_origin_free (OrrMaOrigin *self)
{
  g_free (self->path);
  g_ptr_array_unref (self->files);
  g_free (self->events);
  g_hash_table_unref (self->sources);
  g_free (self);
}

/* Where @place is in the files, or else in its own text. */
static OrrMaEntry
locate (const OrrMaOrigin *self, const OrrRulePlace *place)
{
  const OrrMaSource *source = g_hash_table_lookup (self->sources, &place->text->id);
  OrrMaEntry entry = { place->text->name };

  if (source && g_str_equal (source->text->str, place->text->text))
    {
      entry.file = source->file;
      orr_ma_source_locate (source, place->start, &entry.line, &entry.column);
    }
  else
    orr_rule_place_locate (place, &entry.line, &entry.column);
  return entry;
}

/* Like the C++ of a placeholder, a macro of a missing file is no mistake in what is there. */
static gboolean
is_for_missing_file (const OrrMaOrigin *self, const OrrRulePlace *place)
{
  OrrSpan text = orr_span (place->text->text + place->start);

  return self->lacks_include && orr_rule_token_take (&text, 1).kind == ORR_RULE_TOKEN_MACRO;
}

static void
report (const OrrMaOrigin *self, const OrrRuleFault *fault, GPtrArray *problems)
{
  OrrMaEntry place = locate (self, &fault->place), use = locate (self, &fault->use);
  OrrSeverity severity = is_for_missing_file (self, &fault->place) ? ORR_SEVERITY_WARNING : fault->severity;
  g_autofree char *user = g_filename_display_basename (use.file);

  if (fault->place.text == fault->use.text)
    orr_ma_entry_report (&place, problems, severity, "%s", fault->message);
  else
    orr_ma_entry_report (&place, problems, severity,
                         _("%s (in the macro “%s”, used at %s:%u:%u)"), fault->message,
                            fault->place.text->name, user, use.line, use.column);
  ((OrrProblem *) problems->pdata[problems->len - 1])->node = fault->place.text->id;
  ((OrrProblem *) problems->pdata[problems->len - 1])->property = "text";
}

static void
check_space (const OrrMaOrigin *self, const OrrNode *space, GPtrArray *problems)
{
  g_autoptr (OrrCellPlan) plan = orr_cell_space_read_plan (space, FALSE, NULL);
  g_autoptr (GArray) faults = orr_rule_faults_new ();
  g_autoptr (OrrRulebook) book = plan ? orr_rulebook_new (plan, faults) : NULL;

  for (guint i = 0; i < faults->len; i++)
    report (self, &g_array_index (faults, OrrRuleFault, i), problems);
}

void
orr_ma_origin_check_rules (const OrrMaOrigin *self, const OrrDocument *document, GPtrArray *problems)
{
  const OrrNode *root = orr_document_get_root (document);

  for (const OrrNode *node = root; node; node = orr_node_walk (node, root))
    if (node->type == &orr_cell_space_type && orr_cell_space_has_rules (node))
      check_space (self, node, problems);
}
