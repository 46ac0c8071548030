#pragma once

#include <glib.h>

/* Another program, started without a shell, in a process group of its own. It needs no main loop. */
typedef struct _OrrProcess OrrProcess;

/* @argv starts with a path. All that it prints goes to the new file @output. It is killed if the calling
 * thread ends, however that comes about. */
OrrProcess *orr_process_start (const char *const *argv, const char *folder, const char *output,
                               GError **error);

/* Kills what is left of its group. */
void orr_process_free (OrrProcess *self);

/* Asks it to stop; a second later, orr_process_poll() forces it. */
void orr_process_stop (OrrProcess *self);
gboolean orr_process_was_stopped (const OrrProcess *self);

/* Whether it still runs. If not, @status gets its wait status. */
gboolean orr_process_poll (OrrProcess *self, int *status);

/* What it has printed since the last call, as UTF-8; at most the last 64 KB. */
char *orr_process_take_output (OrrProcess *self);
