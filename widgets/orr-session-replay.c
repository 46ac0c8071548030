/* Giving a session another replay. */

#include "orr-session-replay.h"

#include "orr-session-private.h"

static gboolean
is_same_cell (const OrrSpace *a, guint32 in_a, const OrrSpace *b, guint32 in_b)
{
  return a->n_dims == 0 ? g_str_equal (a->names->pdata[in_a], b->names->pdata[in_b])
                        : memcmp (orr_space_get_coords (a, in_a), orr_space_get_coords (b, in_b),
                                  a->n_dims * sizeof (guint32)) == 0;
}

/* NULL unless a space is selected. */
static const OrrSpace *
get_selected_space (OrrSession *self)
{
  guint32 actor = orr_session_get_selected_actor (self);
  const OrrCells *cells =
      actor != ORR_NONE ? orr_stage_get_actor (orr_project_get_stage (self->project), actor)->cells : NULL;

  return cells && !cells->stand_in ? cells->grid.space : NULL;
}

/* Another log may number its cells differently. */
static guint32
find_cell_again (const OrrSpace *before, guint32 cell, const OrrSpace *now)
{
  for (guint32 i = 0; now && now->n_dims == before->n_dims && i < now->n_cells; i++)
    if (is_same_cell (before, cell, now, i))
      return i;
  return ORR_NONE;
}

static void
set_replay (OrrSession *self, OrrReplay *replay, gboolean at_end)
{
  g_autoptr (OrrReplay) old = orr_replay_ref ((OrrReplay *) orr_project_get_replay (self->project));
  const OrrSpace *space;

  /* Views tell an edit from an import by their coming apart. */
  orr_session_flush (self);
  space =
      !old->trace->run && orr_session_get_selected_cell (self) != ORR_NONE ? get_selected_space (self) : NULL;
  if (old->trace->run)
    {
      orr_pilot_play (self->pilot, 0);
      orr_session_changed (self, ORR_CHANGED_PLAYER);
    }
  orr_project_set_replay (self->project, replay);
  if (at_end)
    orr_player_seek (self->project, ORR_TIME_END);
  orr_session_set_cell (self,
                        space ? find_cell_again (space, self->cell, get_selected_space (self)) : ORR_NONE);

  /* Views hold on to parts of a trace, so they are told at once, while the old one is still there. */
  orr_session_changed (self, ORR_CHANGED_REPLAY | ORR_CHANGED_PLAYHEAD);
  orr_session_flush (self);
}

void
orr_session_set_replay (OrrSession *self, OrrReplay *replay)
{
  set_replay (self, replay, FALSE);
}

void
orr_session_set_replay_at_end (OrrSession *self, OrrReplay *replay)
{
  set_replay (self, replay, TRUE);
}
