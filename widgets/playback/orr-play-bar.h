#pragma once

#include "orr-session.h"
#include "orr-ui.h"

/* The transport buttons, the speed and the time. Its frame clock drives the player. */
#define ORR_TYPE_PLAY_BAR (orr_play_bar_get_type ())
G_DECLARE_FINAL_TYPE (OrrPlayBar, orr_play_bar, ORR, PLAY_BAR, AdwBin)

void orr_play_bar_set_session (OrrPlayBar *self, OrrSession *session);

/* Puts the cursor in the time, to type another. */
void orr_play_bar_edit_time (OrrPlayBar *self);

/* Leaves out what a narrow window can do without. */
void orr_play_bar_set_narrow (OrrPlayBar *self, gboolean is_narrow);
