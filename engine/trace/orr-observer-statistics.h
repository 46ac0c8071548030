#pragma once

#include "trace/orr-books.h"
#include "trace/orr-observer.h"

/* Has average() and the like read @books, which are kept up to the moment that is asked about. Without them,
 * an observer keeps its own, from the document's warm-up on. */
void orr_observer_lend_books (OrrObserver *self, const OrrBooks *books);
