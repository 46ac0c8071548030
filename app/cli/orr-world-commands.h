#pragma once

#include "orr-cli.h"

/* The commands that start with "world", each in a file of its own. */
extern const OrrCommand orr_world_create_command;
extern const OrrCommand orr_world_join_command;
extern const OrrCommand orr_world_history_command;
extern const OrrCommand orr_world_thin_command;
extern const OrrCommand orr_world_who_command;
extern const OrrCommand orr_world_admit_command;
