#pragma once

#include <adwaita.h>

/* What a window shows before it has a document: New, Open, work to recover, recent files and examples. */
#define ORR_TYPE_WELCOME (orr_welcome_get_type ())
G_DECLARE_FINAL_TYPE (OrrWelcome, orr_welcome, ORR, WELCOME, AdwBin)

/* @journals are of OrrLeftJournal. It also reads the recent files again. */
void orr_welcome_update (OrrWelcome *self, const GPtrArray *journals);
