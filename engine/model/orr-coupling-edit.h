#pragma once

#include "model/orr-couplings.h"
#include "model/orr-edit.h"

/* Edits of ports and couplings. Each is one step of undo, or part of the step that is open. */

/* Named @name, or "in" or "out" for NULL, with a number if the model has such a port already. */
const OrrNode *orr_edit_add_port (OrrDocument *document, const OrrNode *model, const char *name,
                                  gboolean is_input);

/* Couples two ports of any models: an output of @from, or its input if it holds @to; likewise for @to. Where
 * they are not in one scope, the models between them gain ports. Returns the outermost coupling, which may
 * have been there before, or NULL if they cannot be coupled. */
const OrrNode *orr_edit_couple (OrrDocument *document, OrrEnd from, OrrEnd to);

/* One coupling from port to port, however many levels lie between them. Where one model holds the other, its
 * end may be its own behaviour: an output that sends, or an input that receives. */
const OrrNode *orr_edit_link (OrrDocument *document, OrrEnd from, OrrEnd to);

/* Within a step. Where @coupling reaches into @border from outside, it then goes through ports of that. */
void orr_couplings_thread (OrrDocument *document, const OrrNode *coupling, const OrrNode *border);

/* Before @port is renamed to @name, or removed. They return how many couplings that altered or removed. */
guint orr_couplings_rename_port (OrrDocument *document, const OrrNode *port, const char *name);
guint orr_couplings_drop_port (OrrDocument *document, const OrrNode *port);

typedef struct
{
  guint n_removed;
  guint n_rerouted;
} OrrMended;

/* After @nodes (OrrNode) have moved to another parent. Their couplings follow them, so that the same senders
 * reach the same receivers, or are removed where that cannot be. It adds to @mended, which may be NULL. */
void orr_couplings_mend (OrrDocument *document, const GPtrArray *nodes, OrrMended *mended);
