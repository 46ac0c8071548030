#include "world/orr-bulletin.h"

#include "base/orr-array.h"
#include "geometry/orr-polynomial.h"

#define RENEWAL (ORR_READING_HORIZON - ORR_SECOND)
#define HORIZON_SECONDS ((double) ORR_READING_HORIZON / ORR_SECOND)

/* One fact of the run's own. */
typedef struct
{
  OrrId object;
  char *fact_name;
  GString *lines;    /* that wait; or NULL */
  OrrReading motion; /* that goes on past the horizon. It owns its name. */
  OrrTime told;
} Entry;

struct _OrrBulletin
{
  OrrFactMap *latest;
  GHashTable *waiting, *moving; /* sets of Entry */
  GHashTable *dying, *dead;     /* sets of OrrWho: made models that ended in this batch, and in the last */
  GString *name, *line;
  OrrTime instant;
  guint32 order;
  gsize size;
};

static guint
hash_entry (gconstpointer entry)
{
  return (guint) ((const Entry *) entry)->object ^ g_str_hash (((const Entry *) entry)->fact_name);
}

static gboolean
are_one (gconstpointer one, gconstpointer other)
{
  const Entry *a = one, *b = other;

  return a->object == b->object && g_str_equal (a->fact_name, b->fact_name);
}

static void
free_entry (gpointer data)
{
  Entry *entry = data;

  if (entry->lines)
    g_string_free (entry->lines, TRUE);
  g_free ((char *) entry->motion.name);
  g_free (entry->fact_name);
  g_free (entry);
}

OrrBulletin *
orr_bulletin_new (void)
{
  OrrBulletin *self = g_new0 (OrrBulletin, 1);

  self->latest = orr_fact_map_new ();
  self->waiting = g_hash_table_new_full (hash_entry, are_one, free_entry, NULL);
  self->moving = g_hash_table_new_full (hash_entry, are_one, free_entry, NULL);
  self->dying = g_hash_table_new_full (orr_who_hash, orr_who_equal, g_free, NULL);
  self->dead = g_hash_table_new_full (orr_who_hash, orr_who_equal, g_free, NULL);
  self->name = g_string_new (NULL);
  self->line = g_string_new (NULL);
  return self;
}

void
orr_bulletin_free (OrrBulletin *self)
{
  orr_fact_map_free (self->latest);
  g_hash_table_unref (self->waiting);
  g_hash_table_unref (self->moving);
  g_hash_table_unref (self->dying);
  g_hash_table_unref (self->dead);
  g_string_free (self->name, TRUE);
  g_string_free (self->line, TRUE);
  g_free (self);
}

/* For the fact that is being told. */
static Entry *
get_entry (OrrBulletin *self, GHashTable *set, OrrId object)
{
  Entry *entry = g_hash_table_lookup (set, &(Entry){ object, self->name->str });

  if (!entry)
    g_hash_table_add (set, entry = g_memdup2 (&(Entry){ object, g_strdup (self->name->str) }, sizeof *entry));
  return entry;
}

static gboolean
is_as_before (const OrrBulletin *self, const OrrReading *reading)
{
  const char *before = orr_fact_map_get (self->latest, reading->who.object, self->name->str);
  gboolean is_state = reading->kind == ORR_READING_VALUE || reading->kind == ORR_READING_MOVE;

  return is_state && before && reading->segment.n_terms == 0 &&
         g_strcmp0 (strchr (before, ' '), strchr (self->line->str, ' ')) == 0;
}

static void
write_line (OrrBulletin *self, OrrReading reading, const OrrNaming *naming)
{
  guint32 order = reading.time == self->instant ? self->order : 0;
  Entry *entry;

  reading.segment.span = MIN (reading.segment.span, HORIZON_SECONDS);
  orr_reading_append_line (&reading, order, naming, g_string_truncate (self->line, 0));
  if (is_as_before (self, &reading))
    return;
  self->instant = reading.time;
  self->order = order + 1;
  self->size += self->line->len;
  orr_fact_map_set (self->latest, reading.who.object, self->name->str, self->line->str);
  entry = get_entry (self, self->waiting, reading.who.object);
  entry->lines = g_string_append (entry->lines ? g_string_append_c (entry->lines, '\n') : g_string_new (NULL),
                                  self->line->str);
}

static gboolean
is_end_of_made (const OrrReading *reading)
{
  return reading->kind == ORR_READING_LIFE && !reading->other.key && reading->who.serial &&
         !reading->who.part;
}

void
orr_bulletin_tell (OrrBulletin *self, const OrrReading *reading, const OrrNaming *naming)
{
  orr_reading_append_name (reading, g_string_truncate (self->name, 0));
  write_line (self, *reading, naming);
  if (reading->kind == ORR_READING_VALUE)
    g_hash_table_remove (self->moving, &(Entry){ reading->who.object, self->name->str });
  if (reading->segment.span > HORIZON_SECONDS)
    {
      Entry *entry = get_entry (self, self->moving, reading->who.object);

      entry->motion = *reading;
      entry->motion.name = g_strdup (reading->name);
      entry->told = reading->time;
    }
  if (is_end_of_made (reading))
    g_hash_table_add (self->dying, g_memdup2 (&reading->who, sizeof reading->who));
}

/* What is left of @motion at @now. */
static OrrReading
carry_on (OrrReading motion, OrrTime now)
{
  double passed = CLAMP (orr_segment_get_seconds (&motion.segment, now), 0, motion.segment.span);

  for (guint part = 0; part < motion.segment.n_parts; part++)
    orr_polynomial_shift (motion.segment.terms[part], ORR_SEGMENT_TERMS, passed);
  motion.segment.span -= passed;
  motion.time = motion.segment.start = now;
  return motion;
}

void
orr_bulletin_renew (OrrBulletin *self, OrrTime now)
{
  GHashTableIter iter;
  Entry *entry;

  for (g_hash_table_iter_init (&iter, self->moving);
       g_hash_table_iter_next (&iter, (gpointer *) &entry, NULL);)
    if (now - entry->told >= RENEWAL)
      {
        OrrReading rest = carry_on (entry->motion, now);

        g_string_assign (self->name, entry->fact_name);
        write_line (self, rest, NULL);
        entry->told = now;
        if (rest.segment.span <= HORIZON_SECONDS)
          g_hash_table_iter_remove (&iter);
      }
}

void
orr_bulletin_forget_motion (OrrBulletin *self)
{
  g_hash_table_remove_all (self->moving);
}

static void
add_lines (const OrrBulletin *self, OrrId object, GArray *lines)
{
  const GArray *facts = orr_fact_map_list (self->latest, object);

  for (guint i = 0; facts && i < facts->len; i++)
    orr_lines_add (lines, &g_array_index (facts, OrrFact, i), TRUE);
}

/* Those of @kind (OrrReading), with their names in @arena. */
static GArray *
read_latest (const OrrBulletin *self, OrrId object, OrrReadingKind kind, OrrArena *arena)
{
  g_autoptr (GArray) lines = orr_array_new (sizeof (OrrReadingLine), NULL);
  GArray *readings = orr_array_new (sizeof (OrrReading), NULL);

  add_lines (self, object, lines);
  for (guint i = 0; i < lines->len; i++)
    {
      const OrrReadingLine *line = &g_array_index (lines, OrrReadingLine, i);
      OrrReading reading;

      if (line->kind != kind || !orr_line_read (line, NULL, arena, &reading))
        continue;
      reading.name = orr_arena_dup (arena, reading.name);
      g_array_append_val (readings, reading);
    }
  return readings;
}

void
orr_bulletin_adopt (OrrBulletin *self, OrrId object)
{
  g_auto (OrrArena) arena = { 0 };
  g_autoptr (GArray) lives = read_latest (self, object, ORR_READING_LIFE, &arena);

  for (guint i = 0; i < lives->len; i++)
    if (is_end_of_made (&g_array_index (lives, OrrReading, i)))
      g_hash_table_add (self->dying, g_memdup2 (&g_array_index (lives, OrrReading, i).who, sizeof (OrrWho)));
}

static void
stop (OrrBulletin *self, const OrrReading *motion, OrrTime now)
{
  OrrSegment rest = carry_on (*motion, now).segment;
  const double parts[3] = { rest.terms[0][0], rest.terms[1][0], rest.terms[2][0] };
  OrrExprValue value =
      rest.n_parts == 3 ? (OrrExprValue){ ORR_EXPR_VECTOR, .parts = parts } : orr_expr_real (parts[0]);

  orr_bulletin_tell (self, &(OrrReading){ now, motion->who, motion->kind, motion->name, value }, NULL);
}

static gboolean
is_of_object (gpointer who, G_GNUC_UNUSED gpointer value, gpointer object)
{
  return ((const OrrWho *) who)->object == *(const OrrId *) object;
}

void
orr_bulletin_drop (OrrBulletin *self, OrrId object, OrrTime now, gboolean rests)
{
  g_auto (OrrArena) arena = { 0 };
  g_autoptr (GArray) values = read_latest (self, object, ORR_READING_VALUE, &arena);

  for (guint i = 0; rests && i < values->len; i++)
    if (g_array_index (values, OrrReading, i).segment.n_terms > 0)
      stop (self, &g_array_index (values, OrrReading, i), now);

  /* Their facts could only end after the lease has. */
  g_hash_table_foreach_remove (self->dying, is_of_object, &object);
}

gsize
orr_bulletin_measure (const OrrBulletin *self)
{
  return self->size + g_hash_table_size (self->dead);
}

static void
bury_in (OrrBulletin *self, OrrId object, OrrFacts *batch)
{
  const GArray *facts = orr_fact_map_list (self->latest, object);
  g_autoptr (GArray) lines = orr_array_new (sizeof (OrrReadingLine), NULL);
  guint first = batch->items->len;

  for (guint i = 0; facts && i < facts->len; i++)
    {
      const OrrFact *fact = &g_array_index (facts, OrrFact, i);
      OrrWho who;

      orr_lines_add (g_array_set_size (lines, 0), fact, TRUE);
      who = lines->len > 0 ? g_array_index (lines, OrrReadingLine, 0).who : (OrrWho){ 0 };
      who.part = 0;
      if (!g_hash_table_contains (self->dead, &who))
        continue;
      g_hash_table_remove (self->waiting, &(Entry){ object, (char *) fact->name });
      orr_facts_add (batch, object, fact->name, NULL);
    }
  for (guint i = batch->items->len; i > first; i--)
    orr_fact_map_remove (self->latest, object, orr_facts_get (batch, i - 1)->name);
}

static void
bury (OrrBulletin *self, OrrFacts *batch)
{
  g_autoptr (GHashTable) objects = g_hash_table_new (g_int64_hash, g_int64_equal);
  GHashTable *buried = self->dead;
  GHashTableIter iter;
  OrrWho *who;

  for (g_hash_table_iter_init (&iter, buried); g_hash_table_iter_next (&iter, (gpointer *) &who, NULL);)
    if (g_hash_table_add (objects, &who->object))
      bury_in (self, who->object, batch);
  g_hash_table_remove_all (buried);
  self->dead = self->dying;
  self->dying = buried;
}

static OrrFacts *
add_waiting (const OrrBulletin *self, OrrFacts *batch)
{
  GHashTableIter iter;
  Entry *entry;

  for (g_hash_table_iter_init (&iter, self->waiting);
       g_hash_table_iter_next (&iter, (gpointer *) &entry, NULL);)
    orr_facts_add (batch, entry->object, entry->fact_name, entry->lines->str);
  return batch;
}

OrrFacts *
orr_bulletin_peek (const OrrBulletin *self)
{
  return add_waiting (self, orr_facts_new ());
}

OrrFacts *
orr_bulletin_take (OrrBulletin *self)
{
  OrrFacts *batch = orr_facts_new ();

  bury (self, batch);
  add_waiting (self, batch);
  g_hash_table_remove_all (self->waiting);
  self->size = 0;
  return batch;
}

OrrFactMap *
orr_bulletin_get_latest (OrrBulletin *self)
{
  return self->latest;
}

GArray *
orr_bulletin_list (const OrrBulletin *self)
{
  g_autoptr (GArray) objects = orr_fact_map_list_objects (self->latest);
  GArray *lines = orr_array_new (sizeof (OrrReadingLine), NULL);

  for (guint i = 0; i < objects->len; i++)
    add_lines (self, g_array_index (objects, OrrId, i), lines);
  orr_lines_sort (lines);
  return lines;
}
