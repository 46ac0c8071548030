#include "project/orr-film.h"

#include "base/orr-text-reader.h"

#define USUAL_FPS 30

/* A range within these plays in real time. Any other takes no longer than what follows. */
#define SHORTEST_REAL (ORR_SECOND / 2)
#define LONGEST_REAL (5 * ORR_MINUTE)
#define SLOWED_SECONDS 10
#define HASTENED_SECONDS 60

static double
choose_speed (OrrTime length)
{
  if (length == 0 || (length >= SHORTEST_REAL && length <= LONGEST_REAL))
    return 1;
  return (double) orr_time_round_up (length / (length < SHORTEST_REAL ? SLOWED_SECONDS : HASTENED_SECONDS)) /
         ORR_SECOND;
}

/* From one frame to the next, in ticks. */
static double
get_step (const OrrFilm *self)
{
  return self->speed * ORR_SECOND / self->fps;
}

OrrFilm
orr_film_plan (const OrrTrace *trace, const OrrExportOptions *options)
{
  OrrFilm self = { .from = options->limited ? options->from : trace->start,
                   .until = options->limited && options->until != ORR_TIME_END ? options->until : trace->end,
                   .fps = options->fps > 0 ? options->fps : USUAL_FPS };
  double n_steps;

  self.until = MAX (self.until, self.from);
  self.speed = options->speed > 0 ? options->speed : choose_speed (self.until - self.from);

  /* Rounding must not add a frame to a range that is a whole number of them. */
  n_steps = ceil ((double) (self.until - self.from) / get_step (&self) * (1 - 1e-12));
  self.n_frames = self.until > self.from ? (guint64) CLAMP (n_steps, 1, 1e18) + 1 : 1;
  return self;
}

OrrTime
orr_film_get_time (const OrrFilm *self, guint64 index)
{
  if (index + 1 >= self->n_frames)
    return self->until;
  return index > 0 ? MIN (self->from + llround ((double) index * get_step (self)), self->until) : self->from;
}

gboolean
orr_replay_counts_seconds (const OrrReplay *replay)
{
  g_autoptr (OrrTextReader) reader =
      replay->logs->len > 0 ? orr_text_reader_open (replay->logs->pdata[0], NULL) : NULL;
  g_autofree char *block = g_malloc0 (ORR_TEXT_BLOCK_CAPACITY);

  return reader && orr_text_reader_read (reader, block, NULL) > 0 &&
         !g_regex_match_simple ("[0-9]:[0-9]+:[0-9]", block, G_REGEX_RAW, 0);
}

char *
orr_film_format_time (const OrrFilm *self, guint64 index, gboolean in_seconds)
{
  OrrTime time = orr_film_get_time (self, index);
  OrrTime unit = ORR_MILLISECOND;
  int n_places = 3; /* of a second */

  for (; unit > 1 && (double) unit > get_step (self); unit /= 10)
    n_places++;
  if (in_seconds)
    return g_strdup_printf ("%*" G_GINT64_FORMAT ".%0*" G_GINT64_FORMAT " s",
                            g_snprintf (NULL, 0, "%" G_GINT64_FORMAT, self->until / ORR_SECOND),
                            time / ORR_SECOND, n_places, time % ORR_SECOND / unit);
  if (unit == ORR_MILLISECOND)
    return g_strdup (orr_time_format (time - time % unit).text);
  return g_strdup_printf ("%s:0.%0*" G_GINT64_FORMAT, orr_time_format (time - time % ORR_MILLISECOND).text,
                          n_places - 3, time % ORR_MILLISECOND / unit);
}
