#pragma once

#include "formats/recording/orr-blocks.h"
#include "trace/orr-recorder.h"

/* The cell spaces of a recording. */

void orr_recording_put_space (GString *block, const OrrSpace *space);
/* Gives it to @entity, unless the block is damaged. Returns how many cells it has. */
guint32 orr_recording_take_space (OrrBlockReader *blocks, OrrRecorder *recorder, guint32 entity);

/* The value of a cell, which is stored in @recorder. */
OrrCode orr_recording_take_cell_value (OrrBlockReader *blocks, OrrRecorder *recorder);
