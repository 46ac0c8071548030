#pragma once

#include "model/orr-type.h"

/* Makes the definition that holds it a component of the library. */
extern const OrrType orr_about_type;
