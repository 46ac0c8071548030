#pragma once

#include "model/orr-type.h"

/* What a CD++ model has besides cells, ports and couplings. */

extern const OrrType orr_cpp_class_type;
extern const OrrType orr_event_type;
