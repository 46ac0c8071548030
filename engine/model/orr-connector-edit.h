#pragma once

#include "model/orr-connectors.h"

/* A connection is a coupling between two connectors. Each of
 * these is one step of undo, or part of the step that is open. */

/* In either order. It replaces what else they are connected to, unless they take many. */
gboolean orr_edit_connect (OrrDocument *document, const OrrConnector *a, const OrrConnector *b,
                           gboolean is_snapped, GError **error);
void orr_edit_disconnect (OrrDocument *document, OrrEnd a, OrrEnd b);

/* Parts every connector of @model from all else. */
gboolean orr_edit_isolate (OrrDocument *document, const OrrNode *model, GError **error);

/* Gives @group a connector for each of those in it that lead to nothing else in it. */
void orr_edit_expose_connectors (OrrDocument *document, const OrrNode *group);

/* Whether another can be put against it, and it can be connected to that without losing any. */
gboolean orr_connector_is_free (const OrrDocument *document, const OrrConnector *self);

/* The two of @from and @to that most want joining: free before taken, needed before optional, and outputs of
 * @from before its inputs. A port's name, unless it is NULL, leaves no choice. FALSE if none fit. */
gboolean orr_connectors_match (const OrrDocument *document, OrrEnd from, OrrEnd to, OrrConnector pair[2]);
