#include "world/orr-flattening.h"

#include "world/orr-readings.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  const OrrEra *era; /* whose overlay is at the start of the range */
  const OrrFactMap *present;
  OrrTime from;
  OrrFactMap *overlay; /* for the one document */
  OrrFactMap *classes; /* of the objects that have come, or NULL for those that have gone */
  OrrFactMap *told;    /* the facts whose first values have been made readings */
  OrrFacts *readings;
  OrrLosses *losses;
} Flattening;

static const char *
get_fact (const Flattening *self, const OrrFactMap *overlay, OrrId object, const char *name)
{
  const OrrFact *fact = orr_fact_map_find (overlay, object, name);

  return fact ? fact->value : orr_fact_map_get (self->present, object, name);
}

/* Tells of a place or a vector as a run would. Without @text, the model is gone or the vector is zero. */
static void
add_reading (Flattening *self, const OrrFact *fact, OrrTime time, const char *text)
{
  gboolean is_life = g_str_equal (fact->name, ORR_FACT_PLACE);
  double parts[3] = { 0 };
  OrrReading reading = { time,
                         { fact->object, fact->object },
                         is_life ? ORR_READING_LIFE : ORR_READING_VALUE,
                         is_life ? "" : fact->name,
                         { ORR_EXPR_VECTOR, .parts = parts } };
  g_autoptr (GString) name = g_string_new (NULL);
  g_autoptr (GString) line = g_string_new (NULL);

  if (is_life && text)
    reading.other.key = (OrrId) g_ascii_strtoll (text, NULL, 10);
  for (guint i = 0; !is_life && text && i < 3; i++)
    parts[i] = g_ascii_strtod (text, (char **) &text);
  orr_reading_append_name (&reading, name);
  orr_reading_append_line (&reading, 0, NULL, line);
  if (time > self->from || !orr_fact_map_find (self->era->opening, fact->object, name->str))
    orr_facts_add (self->readings, fact->object, name->str, line->str);
}

static void
animate (Flattening *self, const OrrFact *change, OrrTime time)
{
  if (!orr_fact_map_find (self->told, change->object, change->name))
    add_reading (self, change, self->from, get_fact (self, self->era->overlay, change->object, change->name));
  orr_fact_map_set (self->told, change->object, change->name, "");
  add_reading (self, change, time, change->value);
}

static void
take_edit (Flattening *self, const OrrFact *change, OrrTime time)
{
  gboolean has_come = orr_fact_map_get (self->classes, change->object, ORR_FACT_CLASS) != NULL;
  gboolean has_gone = !has_come && orr_fact_map_list (self->classes, change->object);
  gboolean is_place = g_str_equal (change->name, ORR_FACT_PLACE),
           is_class = g_str_equal (change->name, ORR_FACT_CLASS);
  gboolean is_pose = g_str_equal (change->name, "position") || g_str_equal (change->name, "rotation");
  const char *name = get_fact (self, self->overlay, change->object, "name");

  if (is_class)
    orr_fact_map_set (self->classes, change->object, change->name, change->value);
  else if (is_place || (is_pose && !has_gone))
    animate (self, change, time);
  else if (!has_come && !has_gone && *change->name != '@')
    orr_losses_add (self->losses, _("Edits other than to where models are show as they were at the end"),
                                     name);

  /* An object keeps its first place, and what it was when it went. */
  if (is_place ? !get_fact (self, self->overlay, change->object, change->name)
               : change->value || (!is_class && !has_gone))
    orr_fact_map_set (self->overlay, change->object, change->name, change->value);
}

static void
copy_facts (OrrFactMap *to, const OrrFactMap *from)
{
  g_autoptr (GArray) ids = orr_fact_map_list_objects (from);

  for (guint i = 0; i < ids->len; i++)
    {
      const GArray *facts = orr_fact_map_list (from, g_array_index (ids, OrrId, i));

      for (const OrrFact *fact = (OrrFact *) facts->data; fact < (OrrFact *) facts->data + facts->len; fact++)
        orr_fact_map_set (to, fact->object, fact->name, fact->value);
    }
}

void
orr_era_flatten (const OrrEra *era, OrrTime from, OrrTime until, OrrFactMap *overlay, OrrFacts *readings,
                 OrrLosses *losses)
{
  g_autoptr (OrrFactMap) classes = orr_fact_map_new ();
  g_autoptr (OrrFactMap) told = orr_fact_map_new ();
  Flattening self = { era,   orr_replica_get_facts (era->replica), from, overlay, classes, told, readings,
                      losses };

  copy_facts (overlay, era->overlay);
  for (guint i = 0; i < era->times->len; i++)
    {
      const OrrFact *change = orr_facts_get (era->changes, i);
      OrrTime time = g_array_index (era->times, OrrTime, i);

      if (time > from && time <= until && !orr_fact_is_reading (change) && !orr_fact_is_event (change))
        take_edit (&self, change, time);
    }
}
