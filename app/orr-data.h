#pragma once

/* A folder that comes with the program, such as "examples". */
char *orr_data_dup_folder (const char *name);
