#pragma once

#include "model/orr-expressions.h"

/* What the scopes of a run and of a log have in common. @parts are those of orr_expressions_list_parts(). */

/* The first symbols of @scope. */
void orr_names_add_variables (OrrExprScope *scope, const GPtrArray *parts);
void orr_names_add_joints_and_points (OrrExprScope *scope, const GPtrArray *parts);

/* "state" and its members, and then the choices of the variables. */
void orr_names_add_choices (OrrExprScope *scope, const GPtrArray *parts);

/* Those whose role is one of these bits. */
void orr_names_add_built_in (OrrExprScope *scope, guint32 roles);
void orr_names_add_ports (OrrExprScope *scope, const GPtrArray *parts);
