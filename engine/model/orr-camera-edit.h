#pragma once

#include "model/orr-edit.h"

const OrrNode *orr_edit_add_camera (OrrDocument *document, const double target[3], double heading,
                                    double pitch, double distance);
