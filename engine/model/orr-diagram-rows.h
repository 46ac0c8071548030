#pragma once

/* Where things lie in the machine editor. Each row ends with a comma. */

#define STATE_DIAGRAM_ROWS
#define RULE_DIAGRAM_ROWS
#define MACHINE_DIAGRAM_ROWS
