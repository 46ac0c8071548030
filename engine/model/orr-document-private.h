#pragma once

#include "model/orr-document.h"

/* For a reader that fills a new document, which has no history and no listeners yet. */

/* Takes @node, and puts it last. Its id need not be known yet. */
void orr_document_append (OrrNode *parent, OrrNode *node);

/* Lets @node be found by its id, which must be free. */
void orr_document_index (OrrDocument *self, OrrNode *node);
