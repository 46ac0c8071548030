#pragma once

#include "diagram/orr-diagram.h"
#include "scene/orr-stage.h"

/* What the log adds to the diagram of a model's machine. @cell is ORR_NONE for an ordinary model, or for all
 * the cells of a space. The visual states must be known as far as the rows that are given. */

/* The colours of the states. */
void orr_machine_lights_color (OrrDiagram *diagram, const OrrStage *stage, const OrrNode *model);

/* Those, breakpoints, faulty expressions, and how often each rule fired. Once
 * @is_complete, those that never did are dim.
 */
void orr_machine_lights_describe (OrrDiagram *diagram, const OrrStage *stage, const OrrNode *model,
                                  gboolean is_complete);

/* Lights the state after @row rows and, with @shows_rule, the rule that led to it. For all the cells of a
 * space, each state gets their number instead. */
void orr_machine_lights_show (OrrDiagram *diagram, const OrrMachine *machine, guint32 cell, OrrRow row,
                              gboolean shows_rule);

/* Sets aglow what the playhead passed last on its way between two rows, forward or back. Returns whether
 * there was any. */
gboolean orr_machine_lights_flash (OrrDiagram *diagram, const OrrMachine *machine, guint32 cell, OrrRow from,
                                   OrrRow to);

/* Takes @amount from every glow. Returns whether any is left. */
gboolean orr_machine_lights_fade (OrrDiagram *diagram, double amount);
