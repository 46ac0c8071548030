#pragma once

#include "project/orr-export.h"

#define ORR_MAX_FILM_FRAMES 1000000

/* Which moments a video or a sequence of pictures shows. The first frame is at @from, and the last at @until.
 */
typedef struct
{
  OrrTime from, until;
  double fps;
  double speed; /* simulated seconds to one of film */
  guint64 n_frames;
} OrrFilm;

/* With what @options leave open filled in. Without a range, it is all of @trace. */
OrrFilm orr_film_plan (const OrrTrace *trace, const OrrExportOptions *options);

OrrTime orr_film_get_time (const OrrFilm *self, guint64 index);

/* Whether its log gives times as plain seconds, rather than as hours, minutes and so on. */
gboolean orr_replay_counts_seconds (const OrrReplay *replay);

/* The time of a frame as its stamp shows it: as wide in every frame, and fine enough to tell them apart. */
char *orr_film_format_time (const OrrFilm *self, guint64 index, gboolean in_seconds);
