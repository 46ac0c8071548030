/* Drivers around a world that is only a map of facts, so that time is the test's own. */

#include "base/orr-array.h"
#include "base/orr-problems.h"
#include "expr/orr-expr-format.h"
#include "model/orr-parameters.h"
#include "model/orr-xml.h"
#include "orr-test.h"
#include "project/orr-assets.h"
#include "world/orr-driver.h"
#include "world/orr-reading-values.h"

#define TICK (50 * ORR_MILLISECOND)
#define N_DRIVERS 3

typedef struct
{
  OrrTime time;
  char *what;
} Event;

typedef struct
{
  OrrDocument *document;
  OrrAssets *assets;
  OrrFactMap *facts;
  OrrDriver *drivers[N_DRIVERS];
  GHashTable *events; /* an array of Event for each model and kind */
  gint64 revision;
  OrrTime now;
  guint n_lines;
} World;

static void
clear_event (gpointer event)
{
  g_free (((Event *) event)->what);
}

static GHashTable *
make_events (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_array_unref);
}

static void
add_event (GHashTable *events, OrrId key, guint64 serial, OrrReadingKind kind, OrrTime time, const char *name)
{
  char *label = g_strdup_printf ("%" G_GINT64_MODIFIER "x#%" G_GUINT64_FORMAT " %d", key, serial, kind);
  GArray *list = g_hash_table_lookup (events, label);

  g_hash_table_insert (events, label,
                       list = list ? g_array_ref (list) : orr_array_new (sizeof (Event), clear_event));
  g_array_append_vals (list, &(Event){ time, g_strdup (name) }, 1);
}

static World *
make_world (OrrDocument *document)
{
  World *self = g_memdup2 (
      &(World){ document, orr_assets_new (), orr_fact_map_new (), .events = make_events () }, sizeof *self);

  g_assert_nonnull (document);
  for (guint i = 0; i < N_DRIVERS; i++)
    self->drivers[i] = orr_driver_new (i + 1, 0, 0);
  return self;
}

static World *
open_example (const char *name)
{
  g_autofree char *file = g_strdup_printf ("data/examples/%s.orrery", name);
  g_autofree char *path = orr_test_source_path (file);
  g_autoptr (GPtrArray) problems = orr_problems_new ();

  return make_world (orr_xml_load (path, problems, NULL));
}

static World *
open_text (const char *models)
{
  g_autofree char *text = g_strdup_printf ("<orrery version='1'>%s</orrery>", models);
  g_autoptr (GPtrArray) problems = orr_problems_new ();
  OrrDocument *document = orr_xml_parse (orr_span (text), "test", "/", problems, NULL);

  g_assert_cmpuint (problems->len, ==, 0);
  return make_world (document);
}

static void
free_world (World *self)
{
  for (guint i = 0; i < N_DRIVERS; i++)
    g_clear_pointer (&self->drivers[i], orr_driver_free);
  g_hash_table_unref (self->events);
  orr_fact_map_free (self->facts);
  orr_assets_free (self->assets);
  orr_document_free (self->document);
  g_free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (World, free_world)

static const OrrNode *
find (const World *self, const char *name)
{
  return orr_node_find_named_child (orr_document_get_root (self->document), &orr_model_type, name);
}

static void
note_events (World *self, const OrrFacts *batch)
{
  g_autoptr (GArray) lines = orr_array_new (sizeof (OrrReadingLine), NULL);
  g_auto (OrrArena) arena = { 0 };

  for (guint i = 0; i < batch->items->len; i++)
    orr_lines_add (lines, orr_facts_get (batch, i), FALSE);
  orr_lines_sort (lines);
  self->n_lines += lines->len;
  for (guint i = 0; i < lines->len; i++)
    {
      OrrReading reading;

      g_assert_true (orr_line_read (&g_array_index (lines, OrrReadingLine, i), NULL, &arena, &reading));
      if (reading.kind <= ORR_READING_LIFE && reading.kind != ORR_READING_VALUE && reading.who.part == 0)
        add_event (self->events, reading.who.key, reading.who.serial, reading.kind, reading.time,
                   reading.kind == ORR_READING_STEP ? reading.value.text : reading.name);
    }
}

static void
commit (World *self, guint64 client, const OrrFacts *batch)
{
  OrrRevision revision = { ++self->revision, .time = self->now, .client = client,
                           .count = batch->items->len };

  note_events (self, batch);
  for (guint i = 0; i < revision.count; i++)
    orr_fact_map_apply (self->facts, orr_facts_get (batch, i));
  for (guint i = 0; revision.count > 0 && i < N_DRIVERS; i++)
    if (self->drivers[i])
      orr_driver_hear (self->drivers[i], orr_dispatch_new (&revision, orr_facts_get (batch, 0), FALSE));
}

static void
publish (World *self, guint driver)
{
  g_autoptr (OrrFacts) batch = orr_driver_take (self->drivers[driver]);

  commit (self, driver + 1, batch);
}

static void
run (World *self, OrrTime length)
{
  for (OrrTime until = self->now + length; self->now < until;)
    {
      self->now += TICK;
      for (guint i = 0; i < N_DRIVERS; i++)
        while (self->drivers[i] && !orr_driver_run (self->drivers[i], self->now, 100))
          ;
      for (guint i = 0; i < N_DRIVERS; i++)
        if (self->drivers[i])
          publish (self, i);
    }
}

/* @names are of models at the top, or "/" for all. */
static void
own (World *self, guint driver, const char *names)
{
  g_autoptr (GArray) objects = orr_array_new (sizeof (OrrId), NULL),
                     none = orr_array_new (sizeof (OrrId), NULL);
  g_auto (GStrv) list = g_strsplit (names, " ", -1);
  OrrSimOptions options = { .get_mesh = orr_assets_require_mesh, .mesh_data = self->assets };

  for (guint i = 0; list[i]; i++)
    {
      const OrrNode *top = *list[i] == '/' ? orr_document_get_root (self->document) : find (self, list[i]);

      for (const OrrNode *node = top; node; node = orr_node_walk (node, top))
        if (node == top || node->type == &orr_model_type)
          g_array_append_val (objects, node->id);
    }
  orr_driver_recast (self->drivers[driver], *names ? orr_cast_new (self->document, &options, NULL) : NULL,
                     objects, none);
  publish (self, driver);
}

static double
get_part (OrrExprValue value, guint part)
{
  return value.kind == ORR_EXPR_VECTOR ? value.parts[part] : orr_expr_get_real (value);
}

/* From the present facts alone. */
static double
read_fact (const World *self, OrrId object, const char *fact_name, guint part)
{
  const OrrFact *fact = orr_fact_map_find (self->facts, object, fact_name);
  g_autoptr (GArray) lines = orr_array_new (sizeof (OrrReadingLine), NULL);
  g_auto (OrrArena) arena = { 0 };
  OrrReading reading;

  g_assert_nonnull (fact);
  orr_lines_add (lines, fact, TRUE);
  g_assert_true (orr_line_read ((OrrReadingLine *) lines->data, NULL, &arena, &reading));
  return reading.segment.n_terms == 0
             ? get_part (reading.value, part)
             : orr_segment_get_part (&reading.segment, MIN (part, reading.segment.n_parts - 1u),
                                     orr_segment_get_seconds (&reading.segment, self->now));
}

static double
read_value (const World *self, const char *model, const char *name)
{
  g_autofree char *fact_name = g_strconcat ("run:value:", name, NULL);

  return read_fact (self, find (self, model)->id, fact_name, 0);
}

static void
add_row (GHashTable *events, const OrrTrace *trace, OrrRow row, guint64 *serials)
{
  static const OrrReadingKind kinds[] = { [ORR_EVENT_OUTPUT] = ORR_READING_OUTPUT,
                                          [ORR_EVENT_STEP] = ORR_READING_STEP,
                                          [ORR_EVENT_MEETING] = ORR_READING_MEETING,
                                          [ORR_EVENT_LIFE] = ORR_READING_LIFE,
                                          [ORR_EVENT_CONTACT] = ORR_READING_CONTACT };
  OrrEvent event = orr_trace_get_event (trace, row);
  const OrrChannel *channel = orr_trace_get_channel (trace, event.channel);
  const OrrRunEntity *entity = orr_run_get_entity (trace->run, channel->model);

  if (channel->kind == ORR_EVENT_LIFE)
    serials[channel->model] = orr_run_decode_life (trace, event.code).serial;
  if (channel->kind != ORR_EVENT_VARIABLE && (entity->made == ORR_NONE || entity->made == channel->model))
    add_event (events, entity->made == ORR_NONE ? entity->key : entity->node, serials[channel->model],
               kinds[channel->kind], orr_trace_get_time (trace, row),
               channel->kind == ORR_EVENT_STEP ? orr_run_decode_step (trace, event.code)->state_name
                                               : channel->port);
}

static void
compare_events (const World *self, const OrrTrace *trace, OrrTime slack)
{
  g_autoptr (GHashTable) expected = make_events ();
  g_autofree guint64 *serials = g_new0 (guint64, trace->models->len);
  GHashTableIter iter;
  const char *label;
  const GArray *wanted;

  for (OrrRow row = 0; row < trace->n_rows; row++)
    add_row (expected, trace, row, serials);
  g_assert_cmpuint (g_hash_table_size (expected), >, 0);
  for (g_hash_table_iter_init (&iter, expected);
       g_hash_table_iter_next (&iter, (gpointer *) &label, (gpointer *) &wanted);)
    {
      const GArray *found = g_hash_table_lookup (self->events, label);

      g_test_message ("%s", label);
      g_assert_nonnull (found);
      for (guint i = 0; i < MIN (found->len, wanted->len); i++)
        {
          g_assert_cmpstr (g_array_index (found, Event, i).what, ==, g_array_index (wanted, Event, i).what);
          g_assert_cmpint (ABS (g_array_index (found, Event, i).time - g_array_index (wanted, Event, i).time),
                           <=, slack);
        }
      g_assert_cmpuint (found->len, ==, wanted->len);
    }
  g_assert_cmpuint (g_hash_table_size (self->events), ==, g_hash_table_size (expected));
}

static void
compare_values (const World *self, const OrrTrace *trace, const OrrPopulation *population, double slack)
{
  g_autofree gboolean *is_seen = g_new0 (gboolean, trace->channels->len);
  g_auto (OrrArena) arena = { 0 };

  for (OrrRow row = trace->n_rows; row-- > 0;)
    {
      OrrEvent event = orr_trace_get_event (trace, row);
      const OrrChannel *channel = orr_trace_get_channel (trace, event.channel);
      g_autoptr (GString) name = g_string_new (NULL);
      OrrExprValue value;
      OrrWho who;

      if (is_seen[event.channel] || channel->kind != ORR_EVENT_VARIABLE ||
          channel->model >= population->n_authored)
        continue;
      is_seen[event.channel] = TRUE;
      value = orr_run_decode (trace, event.code, self->now, &arena);
      who = (OrrWho){ orr_population_get_object (population, channel->model),
                      orr_population_get (population, channel->model)->key };
      orr_reading_append_name (&(OrrReading){ .who = who, .kind = ORR_READING_VALUE, .name = channel->port },
                               name);
      g_test_message ("%s", name->str);
      for (guint part = 0; part < 3 && !isnan (get_part (value, part)); part++)
        g_assert_cmpfloat_with_epsilon (read_fact (self, who.object, name->str, part), get_part (value, part),
                                        slack * (1 + fabs (get_part (value, part))));
    }
}

static void
compare_with_plain_run (const World *self, OrrTime time_slack, double slack)
{
  g_autoptr (OrrSim) sim = orr_sim_new (
      self->document,
      &(OrrSimOptions){ ORR_RECORD_ALL, .get_mesh = orr_assets_require_mesh, .mesh_data = self->assets },
      NULL);
  g_autoptr (OrrTrace) trace = NULL;

  orr_sim_run (sim, self->now, G_MAXUINT32);
  trace = orr_sim_snapshot (sim);
  g_assert_cmpint (trace->end, ==, self->now);
  compare_events (self, trace, time_slack);
  compare_values (self, trace, orr_sim_get_population (sim), slack);
}

typedef struct
{
  const char *name;
  int milliseconds;
} Example;

static void
test_example (gconstpointer data)
{
  g_autoptr (World) world = open_example (((const Example *) data)->name);

  own (world, 0, "/");
  run (world, ((const Example *) data)->milliseconds * ORR_MILLISECOND);
  compare_with_plain_run (world, 0, 1e-7);
}

/* Each driver goes on from what the last has published. */
static void
test_relay (gconstpointer data)
{
  g_autoptr (World) world = open_example (((const Example *) data)->name);
  OrrTime end = ((const Example *) data)->milliseconds * ORR_MILLISECOND;

  for (guint turn = 0; world->now < end; turn++)
    {
      own (world, turn % N_DRIVERS, "/");
      run (world, MIN (end / 7 / TICK * TICK, end - world->now));
      g_assert_cmpstr (orr_driver_get_fault (world->drivers[turn % N_DRIVERS]), ==, NULL);
      own (world, turn % N_DRIVERS, "");
    }
  compare_with_plain_run (world, 5 * ORR_MILLISECOND, 5e-3);
}

static const char counter[] =
    "<coupling from='source' from-port='n' to='sink' to-port='n'/>"
    "<model name='source' id='source'><port name='n' direction='output'/><variable name='sent'/>"
    "  <transition after='0.03s' action='sent += 1; out.n = sent'/></model>"
    "<model name='sink' id='sink'><port name='n' direction='input'/><variable name='last'/><variable name='faults'/>"
    "  <transition on='input' action='faults += value == last + 1 ? 0 : 1; last = value'/></model>";

/* Owners come, go and die at random, and the sink must still get each number once. */
static void
test_exactly_once (void)
{
  g_autoptr (World) world = open_text (counter);
  g_autoptr (GRand) random = g_rand_new_with_seed (8);
  guint owners[2] = { 0, 1 };

  own (world, 0, "source");
  for (guint turn = 0; turn < 200; turn++)
    {
      guint which = (guint) g_rand_int_range (random, 0, 2), other = owners[!which], from = owners[which];
      const char *name = which ? "sink" : "source", *other_name = which ? "source" : "sink";

      own (world, from, from == other ? other_name : "");
      run (world, g_rand_int_range (random, 0, 3) * TICK);
      owners[which] = (guint) g_rand_int_range (random, 0, N_DRIVERS);
      own (world, owners[which], owners[which] == other ? "source sink" : name);
      run (world, g_rand_int_range (random, 0, 3) * TICK);
      orr_driver_run (world->drivers[owners[0]], world->now + TICK * 4 / 5, 100);
    }
  own (world, owners[0], owners[0] == owners[1] ? "sink" : "");
  run (world, TICK);
  g_assert_cmpfloat (read_value (world, "source", "sent"), >, 300);
  g_assert_cmpfloat (read_value (world, "sink", "last"), ==, read_value (world, "source", "sent"));
  g_assert_cmpfloat (read_value (world, "sink", "faults"), ==, 0);
}

static const char road[] =
    "<model name='cart' shape='box' size='1 1 1' collides='true'><variable name='hit' type='real'/>"
    "  <parameter name='speed' value='2'/><flow of='position.x' rate='speed'/>"
    "  <transition on='contact' action='hit = time'/></model>"
    "<model name='van' position='21 0 0.2' shape='box' size='1 1 1' collides='true'>"
    "  <variable name='hit' type='real'/><variable name='seen' type='real'/><flow of='position.x' rate='-3'/>"
    "  <transition guard='seen == 0 and scene.cart.position.x >= 3' action='seen = time'/>"
    "  <transition on='contact' action='hit = time'/></model>";

static void
test_others_motion (void)
{
  g_autoptr (World) world = open_text (road);

  own (world, 0, "cart");
  own (world, 1, "van");
  run (world, 4100 * ORR_MILLISECOND);

  /* They still overlap, which a new cast must not take for news. */
  own (world, 0, "cart");
  run (world, ORR_SECOND);
  g_assert_cmpfloat_with_epsilon (read_value (world, "van", "seen"), 3 / 2.0, 1e-6);
  g_assert_cmpfloat_with_epsilon (read_value (world, "van", "hit"), 20 / 5.0, 1e-3);
  g_assert_cmpfloat_with_epsilon (read_value (world, "cart", "hit"), 20 / 5.0, 1e-3);
}

static void
test_silence (void)
{
  g_autoptr (World) world = open_text (road);
  double rest;

  own (world, 0, "cart");
  run (world, ORR_MINUTE);
  g_assert_cmpfloat_with_epsilon (read_value (world, "cart", "position"), 120, 1e-9);
  g_assert_cmpuint (world->n_lines, <, 40);
  g_clear_pointer (&world->drivers[0], orr_driver_free);
  run (world, 10 * ORR_SECOND);
  rest = read_value (world, "cart", "position");
  g_assert_cmpfloat (rest, <=, 120 + 2 * 4 + 1e-9);
  own (world, 1, "cart");
  run (world, ORR_SECOND);
  g_assert_cmpfloat_with_epsilon (read_value (world, "cart", "position"), rest + 2, 1e-6);
}

static void
test_made_facts_end (void)
{
  g_autoptr (World) world = open_text (
      "<model name='maker'><variable name='made'/><transition after='0.1s' action='create(part); made += 1'/>"
      "  <model name='part' definition='true'><transition after='0.25s' action='destroy(self)'/></model></model>");

  own (world, 0, "maker");
  run (world, 20 * ORR_SECOND);
  g_assert_cmpfloat (read_value (world, "maker", "made"), ==, 200);
  g_assert_cmpuint (orr_fact_map_list (world->facts, find (world, "maker")->id)->len, <, 20);
}

static void
test_changing_another (void)
{
  g_autoptr (World) world = open_text (
      "<model name='box'/><model name='arm'><transition after='1s' action='destroy(scene.box)'/></model>");

  own (world, 0, "arm");
  run (world, 2 * ORR_SECOND);
  g_assert_nonnull (strstr (orr_driver_get_fault (world->drivers[0]), "“box”, which is not simulated here"));
}

static void
test_split_channel (void)
{
  g_autoptr (World) world =
      open_text ("<channel name='go' id='go'/>"
                 "<model name='a'><transition after='1s' on='send' channel='go'/></model>"
                 "<model name='b'><transition on='receive' channel='go'/></model>");
  g_autofree char *notice = NULL;

  own (world, 0, "a");
  notice = orr_driver_take_notice (world->drivers[0]);
  g_assert_cmpstr (notice, ==, "“a” cannot meet “b” on the channel “go” unless the two have one owner");
  own (world, 0, "a b");
  g_assert_null (orr_driver_take_notice (world->drivers[0]));
  run (world, 1500 * ORR_MILLISECOND);
  g_assert_nonnull (orr_fact_map_get (world->facts, find (world, "a")->id, "run:meeting:go"));
}

static void
test_values (void)
{
  static const char *const sound[] = { "?",          "true",      "-9223372036854775808",      "2.0",
                                       "-inf",       "0.1",       "\"a\\22\\0aé'\"",           "\"\\ff\"",
                                       "(1,-2.5,0)", "#ff8800ff", "[[],[1,{a:\"}\",b:false}]]" };
  static const char *const faulty[] = { "", "tru", "\"a", "(1,2)", "[1,", "[1 2]", "{a}", "@", "#", "--1" };
  g_auto (OrrArena) arena = { 0 };
  OrrExprValue value;

  for (guint i = 0; i < G_N_ELEMENTS (sound); i++)
    {
      g_autoptr (GString) text = g_string_new (NULL);

      g_assert_true (orr_word_take_value ((OrrSpan[]){ orr_span (sound[i]) }, NULL, &arena, &value));
      orr_word_append_value (text, value, NULL);
      g_assert_cmpstr (text->str, ==, sound[i]);
    }
  for (guint i = 0; i < G_N_ELEMENTS (faulty); i++)
    g_assert_false (orr_word_take_value ((OrrSpan[]){ orr_span (faulty[i]) }, NULL, &arena, &value));
}

int
main (int argc, char **argv)
{
  static const Example examples[] = { { "atm", 60350 },       { "factory", 40350 }, { "city", 12350 },
                                      { "robot-cell", 9350 }, { "drop", 2350 },     { "biped", 3350 } };

  orr_test_init (&argc, &argv);
  for (guint i = 0; i < G_N_ELEMENTS (examples); i++)
    {
      g_autofree char *alone = g_strconcat ("/driver/example/", examples[i].name, NULL);
      g_autofree char *relay = g_strconcat ("/driver/relay/", examples[i].name, NULL);

      g_test_add_data_func (alone, &examples[i], test_example);
      g_test_add_data_func (relay, &examples[i], test_relay);
    }
  g_test_add_func ("/driver/exactly-once", test_exactly_once);
  g_test_add_func ("/driver/others-motion", test_others_motion);
  g_test_add_func ("/driver/silence", test_silence);
  g_test_add_func ("/driver/made-facts-end", test_made_facts_end);
  g_test_add_func ("/driver/changing-another", test_changing_another);
  g_test_add_func ("/driver/split-channel", test_split_channel);
  g_test_add_func ("/driver/values", test_values);
  return g_test_run ();
}
