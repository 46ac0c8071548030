#include "cells/orr-rule-parser.h"

#include "base/orr-array.h"

static void
clear_fault (gpointer fault)
{
  g_free (((OrrRuleFault *) fault)->message);
}

GArray *
orr_rule_faults_new (void)
{
  return orr_array_new (sizeof (OrrRuleFault), clear_fault);
}

static void
clear_rule (gpointer rule)
{
  g_free (((OrrCellRule *) rule)->text);
  g_free (((OrrCellRule *) rule)->flaw);
}

guint32
orr_rulebook_intern (GPtrArray *names, OrrSpan name)
{
  for (guint32 i = 0; i < names->len; i++)
    if (orr_span_is_caseless (name, names->pdata[i]))
      return i;
  g_ptr_array_add (names, g_ascii_strdown (name.start, (gssize) orr_span_length (name)));
  return names->len - 1;
}

guint32
orr_rulebook_get_link_port (const OrrRulebook *self, guint32 link)
{
  guint place = ORR_NONE;

  g_ptr_array_find_with_equal_func (self->inputs, orr_rulebook_get_link (self, link)->cell_port, g_str_equal,
                                    &place);
  return place;
}

static OrrRulebook *
make_book (const OrrCellPlan *plan, guint width)
{
  OrrRulebook *self = g_new0 (OrrRulebook, 1);

  self->plan = plan;
  self->width = width;
  self->formulas = orr_array_new (sizeof (OrrFormula), NULL);
  self->parts = orr_array_new (sizeof (guint32), NULL);
  self->effects = orr_array_new (sizeof (OrrCellEffect), NULL);
  self->rules = orr_array_new (sizeof (OrrCellRule), clear_rule);
  self->chapters = orr_array_new (sizeof (OrrCellChapter), NULL);
  self->sends = g_ptr_array_new_with_free_func (g_free);
  self->inputs = g_ptr_array_new_with_free_func (g_free);
  orr_id_map_init (&self->inlets);
  for (guint32 i = plan->links->len; i-- > 0;)
    {
      const OrrCellLink *link = orr_rulebook_get_link (self, i);

      if (link->is_input)
        orr_id_map_insert (
            &self->inlets,
            orr_hash_mix (link->cell, orr_rulebook_intern (self->inputs, orr_span (link->cell_port))), i);
    }
  return self;
}

/* Rules that have been tried in vain would fail again, so a circle of fallbacks is cut where it closes. */
static void
link_chapters (OrrRulebook *self)
{
  OrrCellChapter *chapters = (OrrCellChapter *) (gpointer) self->chapters->data;

  for (guint i = 0; i < self->chapters->len; i++)
    chapters[i].otherwise = ORR_NONE;
  for (guint32 i = 0; i < self->chapters->len; i++)
    {
      guint32 otherwise = g_array_index (self->plan->rules, OrrCellText, i).otherwise, later = otherwise;

      while (later != ORR_NONE && later != i)
        later = chapters[later].otherwise;
      chapters[i].otherwise = later == i ? ORR_NONE : otherwise;
    }
}

/* Returns the width that the rules need, or 0 if they are faulty. */
static guint
compile (OrrRulebook *self, GArray *faults)
{
  g_autoptr (GArray) words = orr_array_new (sizeof (OrrRuleWord), NULL);
  OrrRuleParser parser = { self, .faults = faults, .words = words };

  orr_formulas_init (&parser.formulas, self);
  for (guint i = 0; i < self->plan->rules->len; i++)
    {
      OrrCellChapter chapter;

      orr_rule_parser_load (&parser, &g_array_index (self->plan->rules, OrrCellText, i));
      chapter = orr_rule_parser_read_chapter (&parser);
      g_array_append_val (self->chapters, chapter);
    }
  link_chapters (self);
  orr_formulas_clear (&parser.formulas);
  return parser.is_faulty ? 0 : parser.formulas.widest;
}

OrrRulebook *
orr_rulebook_new (const OrrCellPlan *plan, GArray *faults)
{
  g_autoptr (GArray) found = faults ? g_array_ref (faults) : orr_rule_faults_new ();
  g_autoptr (OrrRulebook) self = make_book (plan, plan->width);
  guint n_earlier = found->len, width = compile (self, found);

  if (width > self->width)
    {
      g_array_set_size (found, n_earlier);
      orr_rulebook_free (self);
      self = make_book (plan, width);
      width = compile (self, found);
    }
  if (width == 0)
    return NULL;
  orr_rulebook_add_tags (self);
  return g_steal_pointer (&self);
}

void
orr_rulebook_free (OrrRulebook *self)
{
  if (!self)
    return;
  g_array_unref (self->formulas);
  g_array_unref (self->parts);
  g_array_unref (self->effects);
  g_array_unref (self->rules);
  g_array_unref (self->chapters);
  g_ptr_array_unref (self->sends);
  g_ptr_array_unref (self->inputs);
  orr_id_map_clear (&self->inlets);
  g_free (self->tags);
  g_free (self);
}

const OrrCellPlan *
orr_rulebook_get_plan (const OrrRulebook *self)
{
  return self->plan;
}

guint
orr_rulebook_get_width (const OrrRulebook *self)
{
  return self->width;
}

const GPtrArray *
orr_rulebook_list_sends (const OrrRulebook *self)
{
  return self->sends;
}

void
orr_rule_place_locate (const OrrRulePlace *self, guint *line, guint *column)
{
  *line = *column = 1;
  for (const char *p = self->text->text; p < self->text->text + self->start; p++)
    {
      *line += *p == '\n';
      *column = *p == '\n' ? 1 : *column + (((guchar) *p & 0xc0) != 0x80);
    }
}
