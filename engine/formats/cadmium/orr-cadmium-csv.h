#pragma once

#include "formats/log/orr-log-parser.h"

/* cadmium-v2-csv: time;model_id;model_name;port_name;data */
extern const OrrLogFormat orr_cadmium_csv_format;
