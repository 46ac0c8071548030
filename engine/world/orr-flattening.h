#pragma once

#include "base/orr-losses.h"
#include "world/orr-era.h"

/* Tells the edits after @from, which is where the era's overlay is, as a run of one document. That has every
 * object that there was up to @until, and @overlay is filled for it. @readings gains how they come, go and
 * move. @losses, which may be NULL, gains the other edits. */
void orr_era_flatten (const OrrEra *era, OrrTime from, OrrTime until, OrrFactMap *overlay, OrrFacts *readings,
                      OrrLosses *losses);
