#pragma once

#include "model/orr-diagram-rows.h"
#include "model/orr-types.h"

#include <glib/gi18n-lib.h>

/* What the tables of the built-in types share. One row to a paragraph reads better than what the formatter
 * makes of a table, so those files turn it off. */

#define BIT(choice) (1u << (choice))
#define CHILDREN(...) ((const char *const[]){ __VA_ARGS__, NULL })
#define TABLE(rows) .properties = (rows), .n_properties = G_N_ELEMENTS (rows)

/* clang-format off */

/* What a hand-edited file had on an element, kept for saving. */
#define SOURCE_ROWS \
  { "#id", .kind = ORR_KIND_TEXT, .flags = ORR_PROPERTY_INTERNAL }, \
  { "#attributes", .kind = ORR_KIND_TEXT, .flags = ORR_PROPERTY_INTERNAL }

#define NAME_ROW(help) \
  { "name", N_("Name"), help, ORR_KIND_TEXT, .flags = ORR_PROPERTY_ALWAYS_SAVED }

/* The start of a row that holds an expression on which a run depends. */
#define FORMULA(name, label, help) \
  name, label, help, ORR_KIND_TEXT, .hint = ORR_HINT_EXPRESSION, .flags = ORR_PROPERTY_BEHAVIOR

#define MODEL_ROWS(size_help, least_size) \
  NAME_ROW (N_("What its label says")), \
  { "logged-as", N_("Name in log"), N_("The model of the log that it shows; when empty, the one with its name"), \
    ORR_KIND_TEXT, .unset = N_("Same"), .flags = ORR_PROPERTY_LOGIC }, \
  { "position", N_("Position"), N_("Where it stands within its parent; Z is up"), ORR_KIND_VECTOR, \
    .unit = "m", .min = -1e9, .max = 1e9, .step = 0.1, .flags = ORR_PROPERTY_BEHAVIOR, .section = N_("Transform") }, \
  { "rotation", N_("Rotation"), N_("Turns about X, then Y, then Z"), ORR_KIND_VECTOR, \
    .unit = "°", .min = -360, .max = 360, .step = 5, .flags = ORR_PROPERTY_BEHAVIOR, .section = N_("Transform") }, \
  { "size", N_("Size"), size_help, ORR_KIND_VECTOR, { .vector = { 1, 1, 1 } }, \
    .unit = "m", .min = (least_size), .max = 1e6, .step = 0.1, .section = N_("Transform") }, \
  { "hidden", N_("Hidden"), N_("Leaves it, and all that it holds, out of the scene"), ORR_KIND_BOOLEAN }, \
  { "locked", N_("Locked"), N_("Keeps it, and all that it holds, from being picked or moved in the scene"), \
    ORR_KIND_BOOLEAN }, \
  { "initial", N_("First state"), N_("The visual state that it starts in"), ORR_KIND_REFERENCE, \
    .target = "state", .unset = N_("Top of the list"), .flags = ORR_PROPERTY_LOGIC | ORR_PROPERTY_BEHAVIOR }

/* clang-format on */
