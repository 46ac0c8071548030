#pragma once

#include "model/orr-type.h"

extern const OrrType orr_experiment_type;
extern const OrrType orr_vary_type;
