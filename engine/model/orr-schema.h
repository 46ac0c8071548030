#pragma once

#include "model/orr-types.h"

/* The XML Schema (XSD 1.0) of documents made of the types in @registry. */
GString *orr_schema_write_xsd (const GPtrArray *registry);

/* The same as a page of Markdown. */
GString *orr_schema_write_reference (const GPtrArray *registry);
