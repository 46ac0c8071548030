#pragma once

#include "orr-cli.h"

extern const OrrCommand orr_why_command;
