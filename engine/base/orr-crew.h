#pragma once

#include <glib.h>

/* Threads that wait to share out a loop. It is used from one thread at a time. */
typedef struct _OrrCrew OrrCrew;

/* @hand says which thread it is: 0 for the caller's, and so on up to the crew's size. */
typedef void (*OrrCrewFunc) (gpointer data, guint item, guint hand);

/* $ORRERY_THREADS, or else the number of processors. */
guint orr_crew_get_usual_size (void);

/* The caller's thread counts as one of @size. The others start when they are first needed. */
OrrCrew *orr_crew_new (guint size);
void orr_crew_free (OrrCrew *self);

/* Returns when @func has been called for each of @n_items, which are begun in order. */
void orr_crew_run (OrrCrew *self, guint n_items, OrrCrewFunc func, gpointer data);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (OrrCrew, orr_crew_free)
