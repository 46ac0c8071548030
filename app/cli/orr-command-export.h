#pragma once

#include "orr-cli.h"

extern const GOptionEntry orr_export_options[];
