#pragma once

#include "orr-script.h"

extern const OrrVerb orr_robot_verbs[];
