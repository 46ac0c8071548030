#include "model/orr-geo-types.h"

#include "model/orr-rows.h"

/* clang-format off */

static const OrrProperty attribute_rows[] = {
  SOURCE_ROWS,
  NAME_ROW (N_("What the fact is called; several may share a name")),
  { "value", N_("Value"), N_("A number or any text"), ORR_KIND_TEXT },
  { "unit", N_("Unit"), N_("Shown beside its value"), ORR_KIND_TEXT, .unset = N_("None") },
};

const OrrType orr_attribute_type = {
  "attribute", N_("Attribute"), N_("A fact about a model, such as a building’s year of construction."), TABLE (attribute_rows),
};

static const OrrChoice units[] = {
  { "metres", N_("Metres") }, { "feet", N_("US survey feet") }, { "degrees", N_("Degrees") },
  { "mercator", N_("Web Mercator") }, { 0 },
};

static const OrrProperty georeference_rows[] = {
  SOURCE_ROWS,
  { "system", N_("System"), N_("The coordinate reference system, as its data names it"), ORR_KIND_TEXT,
    .unset = N_("Unknown") },
  { "units", N_("Units"), N_("What that system measures in"), ORR_KIND_CHOICE, .choices = units },
  { "east", N_("East"), N_("The easting or longitude of the scene’s origin"), ORR_KIND_REAL, .step = 1 },
  { "north", N_("North"), N_("Its northing or latitude"), ORR_KIND_REAL, .step = 1 },
  { "height", N_("Height"), N_("Its height"), ORR_KIND_REAL, .step = 1 },
};

const OrrType orr_georeference_type = {
  "georeference", N_("Georeference"), N_("Where on Earth the scene’s origin is. X points east, and Y north."),
  TABLE (georeference_rows),
};

/* clang-format on */
