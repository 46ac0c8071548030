#pragma once

#include "formats/log/orr-log-parser.h"

/* cdpp-classic (Spanish or English, with or without spaces), cdpp-parallel and cdpp-lopez. */
extern const OrrLogFormat orr_cdpp_log_format;

/* The base names of the parts of a cdpp-split log if @head starts its index, else NULL. */
GStrv orr_cdpp_list_parts (OrrSpan head);
