#pragma once

#include "project/orr-why.h"

/* Follows leads on a thread, one after another, and hands each step to the main loop. */
typedef struct _OrrWhySearch OrrWhySearch;

/* Takes @step. @target is what came with its lead. */
typedef void (*OrrWhyFoundFunc) (gpointer owner, gpointer target, OrrWhyStep *step);

OrrWhySearch *orr_why_search_new (const OrrProject *project, OrrWhyFoundFunc found, gpointer owner);
/* Lets go of it without waiting. Nothing more is found. */
void orr_why_search_abandon (OrrWhySearch *self);

/* An urgent lead goes before the others that wait. */
void orr_why_search_add (OrrWhySearch *self, const OrrLead *lead, gpointer target, gboolean is_urgent);

/* The leads stay, and are taken up again with the next that is added, or when it is resumed. */
void orr_why_search_pause (OrrWhySearch *self);
void orr_why_search_resume (OrrWhySearch *self);

gboolean orr_why_search_is_busy (const OrrWhySearch *self);
gboolean orr_why_search_is_paused (const OrrWhySearch *self);
/* Of the present lead. */
double orr_why_search_get_progress (const OrrWhySearch *self);
