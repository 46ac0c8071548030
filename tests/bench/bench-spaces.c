/* How fast huge cell spaces play back: a seek, the colours, their upload and the picture, at 1280×720. */

#include "bench.h"
#include "model/orr-assign.h"
#include "project/orr-player.h"
#include "project/orr-project.h"
#include "render/orr-offscreen.h"

#include <stdio.h>
#include <time.h>

#define N_CELLS 1000000
#define N_STEPS 6
#define WIDTH 1280
#define HEIGHT 720

typedef enum
{
  LOG_STATES,   /* one of eight values, of which half are drawn again at each step */
  LOG_QUANTITY, /* a wave with noise, in five decimals; every cell changes at each step */
  LOG_SPARSE,   /* 30% are not 0, and half are drawn again at each step */
} Content;

typedef struct
{
  const char *name;
  guint n_dims;
  Content content;
  const char *settings; /* with semicolons between them */
  double rate;          /* the frames a second that it should reach */
} Case;

static const Case cases[] = {
  { "1000x1000, states", 2, LOG_STATES, "", 30 },
  { "1000x1000, a quantity", 2, LOG_QUANTITY, "", 30 },
  { "1000x1000, as heights", 2, LOG_QUANTITY, "g.relief=height;g.size=1 1 40", 5 },
  { "100x100x100, solid", 3, LOG_STATES, "g.align=box", 30 },
  { "100x100x100, solid, a quantity", 3, LOG_QUANTITY, "g.align=box", 30 },
  { "100x100x100, side by side", 3, LOG_STATES, "", 30 },
  { "100x100x100, 30% at random", 3, LOG_SPARSE, "g.align=box", 5 },
  { "100x100x100, 30%, translucent", 3, LOG_SPARSE, "g.align=box;g.opacity=0.2", 5 },
};

static double
draw_value (const Case *self, GRand *rand, guint cell, guint step)
{
  guint side = self->n_dims == 2 ? 1000 : 100, row = cell / (N_CELLS / side);

  if (self->content == LOG_QUANTITY)
    return 50 + 40 * sin (12.0 * (cell % side) / side + step) * cos (9.0 * row / side) + g_rand_double (rand);
  if (self->content == LOG_SPARSE)
    return g_rand_double (rand) < 0.3 ? g_rand_int_range (rand, 1, 4) : 0;
  return g_rand_int_range (rand, 1, 9);
}

static void
write_step (const Case *self, GRand *rand, guint step, FILE *file)
{
  for (guint cell = 0; cell < N_CELLS; cell++)
    {
      if (step > 0 && self->content != LOG_QUANTITY && g_rand_boolean (rand))
        continue;
      fprintf (file, "Mensaje Y / 00:00:%02u:000 / ", step);
      if (self->n_dims == 2)
        fprintf (file, "g(%u,%u)", cell / 1000, cell % 1000);
      else
        fprintf (file, "g(%u,%u,%u)", cell / 10000, cell / 100 % 100, cell % 100);
      fprintf (file, "(%u) / out / %.5f para g(02)\n", cell + 3, draw_value (self, rand, cell, step));
    }
}

/* It is kept for the next time. */
static char *
make_log (const Case *self, const char *folder)
{
  char *path = g_strdup_printf ("%s/cells-%u-%u.log", folder, self->n_dims, self->content);
  g_autofree char *unfinished = g_strconcat (path, ".part", NULL);
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  FILE *file;

  if (g_file_test (path, G_FILE_TEST_EXISTS))
    return path;
  if (!(file = fopen (unfinished, "w")))
    g_error ("cannot write %s", unfinished);
  for (guint step = 0; step < N_STEPS; step++)
    write_step (self, rand, step, file);
  if (fclose (file) != 0 || rename (unfinished, path) != 0)
    g_error ("cannot write %s", path);
  return path;
}

static OrrProject *
open_case (const Case *self, const char *folder)
{
  g_autofree char *path = make_log (self, folder);
  g_auto (GStrv) settings = g_strsplit (self->settings, ";", -1);
  g_autoptr (GError) error = NULL;
  OrrProject *project = orr_project_open (path, &error);

  for (guint i = 0; !error && settings[i]; i++)
    orr_assign (orr_project_get_document (project), settings[i], &error);
  if (error)
    g_error ("%s", error->message);
  return project;
}

static void
show_step (OrrProject *project, OrrOffscreen *offscreen, OrrOverlay *overlay, const OrrShot *shot, guint step)
{
  g_autoptr (GError) error = NULL;
  OrrDrawCounts counts;

  orr_project_set_playhead (project,
                            orr_trace_locate_time (orr_project_get_trace (project), step * ORR_SECOND));
  if (!orr_offscreen_draw (offscreen, orr_project_get_frame (project), overlay, shot, &counts, &error))
    g_error ("%s", error->message);
}

/* Each frame is a whole step of the model. The slower direction counts. */
static void
measure (const Case *self, OrrOffscreen *offscreen, const char *folder)
{
  g_autoptr (OrrProject) project = open_case (self, folder);
  g_autoptr (OrrOverlay) overlay = orr_overlay_new (NULL);
  OrrShot shot = { .camera = ORR_CAMERA_DEFAULT, .width = WIDTH, .height = HEIGHT, .scale = 1 };
  double times[2][N_RUNS], forward, backward;
  g_autofree char *note = NULL;
  clock_t start;

  shot.camera.heading = self->n_dims == 3 && *self->settings ? 30 : 0;
  orr_overlay_fit_camera (overlay, orr_project_get_stage (project), ORR_NONE, &shot.camera, WIDTH, HEIGHT);
  show_step (project, offscreen, overlay, &shot, 0);
  start = clock ();
  for (guint run = 0; run < 2 * N_RUNS; run++)
    {
      double begun = bench_now ();

      for (guint step = 1; step < N_STEPS; step++)
        show_step (project, offscreen, overlay, &shot, run % 2 ? N_STEPS - 1 - step : step);
      times[run % 2][run / 2] = (bench_now () - begun) / (N_STEPS - 1);
    }
  forward = bench_percentile (times[0], N_RUNS, 0.5);
  backward = bench_percentile (times[1], N_RUNS, 0.5);
  note =
      g_strdup_printf ("%.1f forward, %.1f backward; %.1f of processor time", forward, backward,
                       1000.0 * (double) (clock () - start) / CLOCKS_PER_SEC / (2 * N_RUNS * (N_STEPS - 1)));
  bench_report (self->name, MAX (forward, backward), 1000 / self->rate, "ms", note);
}

int
main (int argc, char **argv)
{
  gboolean as_json = argc > 1 && g_str_equal (argv[1], "--json");
  g_autoptr (GError) error = NULL;
  g_autoptr (OrrOffscreen) offscreen = NULL;

  if (argc < 2 + as_json)
    {
      g_printerr ("Usage: bench-spaces [--json] FOLDER [PART OF A NAME]\n");
      return 2;
    }
  if (!(offscreen = orr_offscreen_new (&error)))
    g_error ("%s", error->message);
  bench_start (as_json);
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    if (argc < 3 + as_json || strstr (cases[i].name, argv[2 + as_json]))
      measure (&cases[i], offscreen, argv[1 + as_json]);
  return 0;
}
