#pragma once

#include "orr-test-scene.h"
#include "scene/orr-cell-picture.h"

/* Cell spaces that are large enough to be pictured, with values at random. */

#define ORR_TEST_CELL_STEPS 6

typedef struct
{
  const char *name;
  guint dims[4];    /* 0 after the last */
  gboolean is_real; /* rather than 0 for 70% of the cells, and 1 to 3 for the others */
  const char *attributes, *children;
} OrrTestSpace;

#define ORR_TEST_CELL_STATES                                                                                 \
  "<state name='rest' id='r'/><state name='ball' id='b' shape='sphere' color='#e69f00' label='b'/>"          \
  "<state name='gone' id='n' hidden='true'/>"                                                                \
  "<rule to='b' port='out' direction='output' match='equals' value='1'/>"                                    \
  "<rule to='n' port='out' direction='output' match='equals' value='2'/>"

static inline void
orr_test_log_cell (GString *log, const OrrTestSpace *space, GRand *rand, guint cell, int ms)
{
  g_autoptr (GString) name = g_string_new ("g");
  double value = space->is_real               ? g_rand_int_range (rand, -200000, 800000) / 1e4
                 : g_rand_double (rand) < 0.3 ? g_rand_int_range (rand, 1, 4)
                                              : 0;

  for (guint i = 0, rest = cell; i < 4 && space->dims[i]; rest /= space->dims[i++])
    g_string_append_printf (name, "%c%u", i ? ',' : '(', rest % space->dims[i]);
  g_string_append_printf (name, ")(%u)", cell + 3);
  orr_test_log (log, 'Y', ms, name->str, "out", orr_number_format (value).text, "g(02)");
  if (strstr (space->attributes, "mass"))
    orr_test_log (log, 'Y', ms, name->str, "mass", orr_number_format (g_rand_int_range (rand, 0, 9)).text,
                  "g(02)");
}

/* All cells report at 0 ms. After that, a few do at each odd millisecond and many at each even one. */
static inline OrrProject *
orr_test_open_space (const OrrTestSpace *space)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (ORR_TEST_SEED);
  g_autoptr (GString) log = g_string_new (NULL);
  g_autofree char *scene = g_strdup_printf ("<cell-space name='g' id='g' %s>%s</cell-space>",
                                            space->attributes, space->children ? space->children : "");
  guint n_cells = 1;

  for (guint i = 0; i < 4 && space->dims[i]; i++)
    n_cells *= space->dims[i];
  for (guint cell = 0; cell < n_cells; cell++)
    orr_test_log_cell (log, space, rand, cell, 0);
  for (int ms = 1; ms < ORR_TEST_CELL_STEPS; ms++)
    for (guint i = 0; i < (ms % 2 ? 20 : n_cells / 4); i++)
      orr_test_log_cell (log, space, rand, (guint) g_rand_int_range (rand, 0, (gint32) n_cells), ms);
  return orr_test_open (log->str, scene);
}

static inline const OrrActor *
orr_test_get_space (OrrProject *project)
{
  return orr_stage_get_actor (orr_project_get_stage (project), orr_test_find_actor (project, "g"));
}
