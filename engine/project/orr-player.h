#pragma once

#include "project/orr-project.h"

typedef enum
{
  ORR_STEP_EVENT,
  ORR_STEP_INSTANT,
  ORR_STEP_TIME
} OrrStep;

/* How a project's playhead is being moved. None of this changes what is true at a playhead. */
typedef struct
{
  int direction; /* 1, -1, or 0 when paused */
  double speed;  /* times normal */
  gboolean looping;
  OrrTime loop_start, loop_end; /* equal for the whole run */
  OrrTime step_length;          /* 0 for one that suits the run */
  gboolean bookkeeping;         /* steps stop at the simulator's own messages too */

  /* Where playing has got to, which is finer than a tick when time passes slowly. */
  double seconds;
  OrrTime seconds_time;
} OrrPlayer;

#define ORR_PLAYER_INIT ((OrrPlayer){ .speed = 1, .seconds_time = -1 })

/* Starts over from the other end when there is nothing left to play in @direction. */
void orr_player_play (OrrPlayer *self, OrrProject *project, int direction);

/* Plays on for @seconds of real time. It pauses at an end, unless it loops. */
void orr_player_advance (OrrPlayer *self, OrrProject *project, double seconds);

/* Pauses and takes one step. */
void orr_player_step (OrrPlayer *self, OrrProject *project, OrrStep step, int direction);

/* Goes to @time, held within the run. */
void orr_player_seek (OrrProject *project, OrrTime time);

OrrTime orr_player_get_step_length (const OrrPlayer *self, const OrrTrace *trace);

/* The speed at which a simulated second takes a real one, on average over the run. */
double orr_player_get_real_time_speed (OrrProject *project);
