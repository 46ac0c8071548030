#pragma once

#include "project/orr-assets.h"
#include "scene/orr-frame.h"

/* What a project works out from its document, its log and its playhead. */
typedef struct _OrrProject OrrProject;

void orr_project_set_dark (OrrProject *self, gboolean dark);
OrrPlayhead orr_project_get_playhead (const OrrProject *self);
void orr_project_set_playhead (OrrProject *self, OrrPlayhead playhead);

const OrrClock *orr_project_get_clock (OrrProject *self);
OrrVisual *orr_project_get_visual (OrrProject *self);
const OrrStage *orr_project_get_stage (OrrProject *self);
const OrrFrame *orr_project_get_frame (OrrProject *self);

/* Draws a model in @state rather than in its own; 0 for none. */
void orr_project_set_preview (OrrProject *self, OrrId state);

/* The selected node, and the key of the chosen entity; either may be 0. See OrrFocus. */
void orr_project_set_focus (OrrProject *self, OrrId selected, OrrId chosen);

/* After changing them, call orr_project_restage(). */
OrrAssets *orr_project_get_assets (const OrrProject *self);
void orr_project_restage (OrrProject *self);
