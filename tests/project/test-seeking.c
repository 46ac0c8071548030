/* The frame at a playhead is the same however it was reached. Random logs and rules are played by random
 * seeks and steps, and compared with a fresh project played from the start, and with a plain twin of the
 * rules that shares no code with the engine. */

#include "orr-test-scene.h"

#define N_ROWS (5 * ORR_CHUNK_ROWS + 123)
#define N_VISITS 150
#define N_STATES 4
#define N_RULES 9
#define N_ANIMATIONS 3
#define SIDE 6
#define DURATION 600.0

/* Those who hear events: top, the atomic models, then each cell. */
#define N_ATOMS 3
#define FIRST_CELL (1 + N_ATOMS)
#define N_HEARERS (FIRST_CELL + SIDE * SIDE)
#define ANY (-1)

static const char *const names[] = { "top", "m1", "m2", "m3", "grid" };
static const char *const ports[] = { "out", "p", "q" };

typedef struct
{
  char kind;
  int ms, who, port, value; /* it passes between "who" and its parent */
  double seconds;           /* of playing time */
} Row;

typedef struct
{
  int from, to, port;
  OrrDirection direction;
  OrrMatch match;
  int low, high;
  double length;
} Rule;

typedef struct
{
  guint row;
  int model, animation;
} Firing;

typedef struct
{
  GRand *rand;
  Row rows[N_ROWS];
  Rule rules[G_N_ELEMENTS (names)][N_RULES + N_ANIMATIONS];
  int states[N_HEARERS];
  guint n_heard;
  GArray *firings;
} Twin;

typedef struct
{
  OrrPlayhead playhead;
  guint64 hash;
  char states[N_HEARERS + 1];
  char *animations;
} Visit;

static int
roll (Twin *self, int low, int high)
{
  return g_rand_int_range (self->rand, low, high + 1);
}

static char *
write_log (Twin *self)
{
  GString *log = g_string_new (NULL);
  int ms = 0;

  for (guint i = 0; i < N_ROWS; i++)
    {
      Row *row = &self->rows[i];
      gboolean on_cell = roll (self, 0, 1);
      g_autofree char *name = NULL;
      char value[] = { (char) ('0' + roll (self, 0, 7)), 0 };
      const char *parent = on_cell ? "grid(05)" : "top(01)";

      /* One instant spans a chunk's end, and a few gaps are idle. */
      if (i > 0 && ABS ((int) i - (int) ORR_CHUNK_ROWS) > 40 && roll (self, 0, 3) == 0)
        ms += roll (self, 0, 300) == 0 ? 5000 : roll (self, 0, 4) == 0 ? 20 : 10;
      row->ms = ms;
      row->value = value[0] - '0';
      row->kind = "YYYYYXXD"[roll (self, 0, 7)];
      row->who = on_cell ? roll (self, FIRST_CELL, N_HEARERS - 1) : roll (self, 1, N_ATOMS);
      row->port = on_cell ? 0 : roll (self, 0, 2);
      name = on_cell ? g_strdup_printf ("grid(%d,%d)(%d)", (row->who - FIRST_CELL) / SIDE,
                                        (row->who - FIRST_CELL) % SIDE, row->who + 10)
                     : g_strdup_printf ("%s(%02d)", names[row->who], row->who + 1);
      if (row->kind == 'D')
        orr_test_log (log, 'D', ms, name, NULL, "...", parent);
      else if (row->kind == 'Y')
        orr_test_log (log, 'Y', ms, name, ports[row->port], value, parent);
      else
        orr_test_log (log, 'X', ms, parent, on_cell ? "neighborchange" : ports[row->port], value, name);
    }
  return g_string_free (log, FALSE);
}

/* The usual gap is 10 ms, so one that is skipped is cut to 30. */
static void
share_out_time (Twin *self, OrrPace pace)
{
  int longest = pace == ORR_PACE_EQUAL ? 1 : pace == ORR_PACE_SKIP_GAPS ? 30 : G_MAXINT;

  for (guint i = 1; i < N_ROWS; i++)
    self->rows[i].seconds =
        self->rows[i - 1].seconds + MIN (self->rows[i].ms - self->rows[i - 1].ms, longest);
  for (guint i = 0; i < N_ROWS; i++)
    self->rows[i].seconds *= DURATION / self->rows[N_ROWS - 1].seconds;
}

static void
write_rules (Twin *self, GString *scene, int model)
{
  for (int i = 0; i < N_STATES; i++)
    g_string_append_printf (scene, "<state name='%d' color='#%d84' shape='%s'/>", i, i * 3,
                            i % 2 ? "cone" : "box");
  for (int i = 0; i < N_RULES + N_ANIMATIONS; i++)
    {
      Rule *rule = &self->rules[model][i];

      rule->from = roll (self, 0, 2) == 0 ? ANY : roll (self, 0, N_STATES - 1);
      rule->to = roll (self, 0, N_STATES - 1);
      rule->port = roll (self, ANY, model == FIRST_CELL ? 0 : 2);
      rule->direction = (OrrDirection) roll (self, 0, 2);
      rule->match = (OrrMatch) roll (self, 0, 2);
      rule->low = roll (self, 0, 5);
      rule->high = rule->low + roll (self, 1, 4);
      rule->length = roll (self, 1, 9) / 10.0 + 0.00137; /* never quite the time from one row to another */
      if (i < N_RULES)
        g_string_append_printf (scene, "<rule to='%d'", rule->to);
      else
        g_string_append_printf (scene, "<animation text='%d.%d={value}' length='%.5f'", model, i,
                                rule->length);
      if (rule->from != ANY)
        g_string_append_printf (scene, " from='%d'", rule->from);
      g_string_append_printf (
          scene, " port='%s' direction='%s' match='%s' value='%d' above='%d' below='%d'/>",
          rule->port == ANY ? "" : ports[rule->port],
          (const char *[]){ "any", "input", "output" }[rule->direction],
          (const char *[]){ "all", "equals", "range" }[rule->match], rule->low, rule->low, rule->high);
    }
}

static char *
write_scene (Twin *self, OrrPace pace)
{
  GString *scene = g_string_new (NULL);

  g_string_printf (scene, "<playback pace='%s' duration='%g'/><model name='top'>",
                   (const char *[]){ "true", "skip-gaps", "equal" }[pace], DURATION);
  write_rules (self, scene, 0);
  for (int model = 1; model <= FIRST_CELL; model++)
    {
      const char *tag = model == FIRST_CELL ? "cell-space" : "model";

      g_string_append_printf (scene, "<%s name='%s' position='%d 0 0'>", tag, names[model], model * model);
      write_rules (self, scene, model);
      g_string_append_printf (scene, "</%s>", tag);
    }
  return g_string_free (g_string_append (scene, "</model>"), FALSE);
}

static gboolean
matches (const Rule *rule, const Row *row, OrrDirection direction)
{
  return (rule->port == ANY || rule->port == row->port) &&
         (rule->direction == ORR_DIRECTION_ANY || rule->direction == direction) &&
         (rule->match != ORR_MATCH_EQUALS || row->value == rule->low) &&
         (rule->match != ORR_MATCH_RANGE || (row->value > rule->low && row->value < rule->high));
}

static void
hear (Twin *self, int who, const Row *row, OrrDirection direction)
{
  int model = MIN (who, FIRST_CELL);
  const Rule *rules = self->rules[model];
  int state = self->states[who];

  for (int i = N_RULES; i < N_RULES + N_ANIMATIONS; i++)
    if ((rules[i].from == ANY || rules[i].from == state) && matches (&rules[i], row, direction))
      g_array_append_vals (self->firings, &(Firing){ self->n_heard, model, i }, 1);
  for (int i = 0; i < 2 * N_RULES; i++)
    if (rules[i % N_RULES].from == (i < N_RULES ? state : ANY) &&
        matches (&rules[i % N_RULES], row, direction))
      {
        self->states[who] = rules[i % N_RULES].to;
        return;
      }
}

static void
play_twin (Twin *self, guint n_rows)
{
  for (; self->n_heard < n_rows; self->n_heard++)
    {
      const Row *row = &self->rows[self->n_heard];

      if (row->kind == 'D' || (row->kind == 'X' && row->who >= FIRST_CELL))
        continue;
      hear (self, row->who, row, row->kind == 'Y' ? ORR_DIRECTION_OUTPUT : ORR_DIRECTION_INPUT);
      if (row->who < FIRST_CELL)
        hear (self, 0, row, row->kind == 'Y' ? ORR_DIRECTION_INPUT : ORR_DIRECTION_OUTPUT);
    }
}

static char *
list_playing (const Twin *self, OrrPlayhead playhead)
{
  g_autoptr (GPtrArray) texts = g_ptr_array_new_with_free_func (g_free);
  const Row *last = &self->rows[MAX (playhead.row, 1) - 1];
  double past = (double) (playhead.time - last->ms * ORR_MILLISECOND) / ORR_MILLISECOND;
  double now =
      last->seconds + (past > 0 ? past / (last[1].ms - last->ms) * (last[1].seconds - last->seconds) : 0);

  for (guint i = 0; i < self->firings->len; i++)
    {
      const Firing *firing = &g_array_index (self->firings, Firing, i);
      const Row *row = &self->rows[firing->row];

      if (now - row->seconds < self->rules[firing->model][firing->animation].length)
        g_ptr_array_add (texts, g_strdup_printf ("%d.%d=%d", firing->model, firing->animation, row->value));
    }
  return orr_test_join (texts);
}

static void
move_at_random (Twin *self, OrrPlayer *player, OrrProject *project)
{
  const OrrTrace *trace = orr_project_get_trace (project);
  int direction = roll (self, 0, 1) ? 1 : -1;
  int edge = roll (self, 0, 5) * (int) ORR_CHUNK_ROWS + roll (self, -2, 2);

  switch (roll (self, 0, 5))
    {
    case 0:
      orr_player_seek (project,
                       (OrrTime) (g_rand_double_range (self->rand, -0.05, 1.05) * (double) trace->end));
      break;
    case 1:
      orr_project_set_playhead (project, orr_trace_locate_row (trace, MAX (edge, 0)));
      break;
    case 2:
      orr_player_play (player, project, direction);
      orr_player_advance (player, project, g_rand_double_range (self->rand, 0, 0.5));
      break;
    default:
      orr_player_step (player, project, (OrrStep) roll (self, ORR_STEP_EVENT, ORR_STEP_TIME), direction);
    }
}

static Visit
observe (OrrProject *project)
{
  const OrrFrame *frame = orr_project_get_frame (project);
  Visit visit = { frame->playhead, orr_frame_hash (frame), "",
                  orr_test_list_labels (frame, ORR_LABEL_ANIMATION) };

  for (int who = 0; who < N_HEARERS; who++)
    {
      int cell = who - FIRST_CELL;

      visit.states[who] = *orr_test_get_state (
          project, names[MIN (who, FIRST_CELL)],
          cell < 0 ? ORR_NONE : orr_test_find_cell (project, "grid", cell / SIDE, cell % SIDE, 0));
    }
  return visit;
}

static int
compare_visits (const void *first, const void *second)
{
  const OrrPlayhead *a = &((const Visit *) first)->playhead;
  const OrrPlayhead *b = &((const Visit *) second)->playhead;

  return a->row != b->row ? (a->row > b->row) - (a->row < b->row) : (a->time > b->time) - (a->time < b->time);
}

static void
check_seed (guint32 seed, OrrPace pace)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  g_autoptr (GArray) firings = g_array_new (FALSE, FALSE, sizeof (Firing));
  g_autofree Twin *twin = g_new0 (Twin, 1);
  g_autofree char *log = NULL;
  g_autofree char *scene = NULL;
  g_autoptr (OrrProject) project = NULL;
  g_autoptr (OrrProject) fresh = NULL;
  OrrPlayer player = ORR_PLAYER_INIT;
  Visit visits[N_VISITS];
  guint n_animated = 0;

  twin->rand = rand;
  twin->firings = firings;
  log = write_log (twin);
  scene = write_scene (twin, pace);
  share_out_time (twin, pace);
  project = orr_test_open (log, scene);
  g_assert_cmpuint (orr_project_get_trace (project)->n_rows, ==, N_ROWS);
  g_assert_cmpuint (orr_project_get_trace (project)->keyframes->len, >=, 2);
  for (int i = 0; i < N_VISITS; i++)
    {
      move_at_random (twin, &player, project);
      visits[i] = observe (project);
    }

  qsort (visits, N_VISITS, sizeof (Visit), compare_visits);
  fresh = orr_test_open_path (orr_project_get_path (project));
  for (const Visit *visit = visits; visit < visits + N_VISITS; visit++)
    {
      g_autofree char *seen = visit->animations;
      g_autofree char *expected = NULL;

      /* Short strides never jump to a keyframe, so every row is played. */
      for (OrrRow row = twin->n_heard; row < visit->playhead.row; row += 1000)
        {
          orr_project_set_playhead (fresh, orr_trace_locate_row (orr_project_get_trace (fresh), row));
          orr_project_get_frame (fresh);
        }
      orr_project_set_playhead (fresh, visit->playhead);
      g_assert_cmphex (visit->hash, ==, orr_frame_hash (orr_project_get_frame (fresh)));

      play_twin (twin, visit->playhead.row);
      for (int who = 0; who < N_HEARERS; who++)
        g_assert_cmpint (visit->states[who] - '0', ==, twin->states[who]);
      expected = list_playing (twin, visit->playhead);
      g_assert_cmpstr (seen, ==, expected);
      n_animated += *seen != '\0';
    }
  g_assert_cmpuint (n_animated, >, N_VISITS / 4);
}

/* "-m slow" tries many more, from the seed that the test prints. */
static void
test_pace (gconstpointer data)
{
  OrrPace pace = GPOINTER_TO_INT (data);

  for (guint32 i = 0; i < (g_test_slow () ? 40 : 2); i++)
    check_seed (g_test_slow () ? (guint32) g_test_rand_int () : ORR_TEST_SEED + 3 * i + pace, pace);
}

int
main (int argc, char **argv)
{
  orr_test_init (&argc, &argv);
  g_test_add_data_func ("/seeking/true-pace", GINT_TO_POINTER (ORR_PACE_TRUE), test_pace);
  g_test_add_data_func ("/seeking/skipping-gaps", GINT_TO_POINTER (ORR_PACE_SKIP_GAPS), test_pace);
  g_test_add_data_func ("/seeking/equal-instants", GINT_TO_POINTER (ORR_PACE_EQUAL), test_pace);
  return g_test_run ();
}
