#pragma once

#include "model/orr-type.h"

extern const OrrType orr_camera_type;
