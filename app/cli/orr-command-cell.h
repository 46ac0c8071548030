#pragma once

#include "orr-cli.h"

extern const OrrCommand orr_cell_command;
