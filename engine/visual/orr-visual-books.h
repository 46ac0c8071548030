#pragma once

#include "base/orr-job.h"
#include "model/orr-document.h"
#include "trace/orr-books.h"
#include "trace/orr-topology.h"

/* Gives the books of a log the visual states of its first @n_rows rows, and the nodes that show its models.
 */
gboolean orr_visual_book_states (OrrBooks *books, const OrrDocument *document, const OrrTrace *trace,
                                 const OrrTopology *topology, OrrRow n_rows, OrrJob *job, GError **error);
