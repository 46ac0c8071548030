#pragma once

#include "orr-session.h"
#include "orr-ui.h"

/* The schematic of one coupled model at a time, which follows the selection. Its signal "changed" tells that
 * the commands that can run may be others. */
#define ORR_TYPE_COUPLING_EDITOR (orr_coupling_editor_get_type ())
G_DECLARE_FINAL_TYPE (OrrCouplingEditor, orr_coupling_editor, ORR, COUPLING_EDITOR, AdwBin)

OrrCouplingEditor *orr_coupling_editor_new (OrrSession *session);

/* The root or the model whose inside is on show. NULL while the editor is not. */
const OrrNode *orr_coupling_editor_get_scope (OrrCouplingEditor *self);
void orr_coupling_editor_enter (OrrCouplingEditor *self, const OrrNode *scope);

/* These start renaming what they add, if it is on show. */
void orr_coupling_editor_add_model (OrrCouplingEditor *self);
void orr_coupling_editor_add_port (OrrCouplingEditor *self, const OrrNode *model, gboolean is_input);

/* These act on the selected item. */
void orr_coupling_editor_rename (OrrCouplingEditor *self);
void orr_coupling_editor_begin_wire (OrrCouplingEditor *self);

void orr_coupling_editor_lay_out (OrrCouplingEditor *self);
