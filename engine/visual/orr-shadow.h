#pragma once

#include "model/orr-node.h"

/* Whether @earlier is sure to match every event that @later does, whatever states they apply in. It cannot
 * tell for expressions, and then says no. */
gboolean orr_rule_covers (const OrrNode *earlier, const OrrNode *later);
