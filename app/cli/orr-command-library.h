#pragma once

#include "orr-cli.h"
#include "project/orr-stock.h"

extern const OrrCommand orr_library_command;

/* Reads the library, and tells of the files that it could not. */
OrrStock *orr_open_stock (void);
