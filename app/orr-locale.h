#pragma once

/* Applies the user's locale and finds the translations. Call it first. */
void orr_locale_init (void);
