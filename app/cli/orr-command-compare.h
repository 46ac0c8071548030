#pragma once

#include "orr-cli.h"

extern const OrrCommand orr_compare_command, orr_fork_command;
