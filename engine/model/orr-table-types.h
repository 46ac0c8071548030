#pragma once

#include "model/orr-document.h"

/* How a log that is a table is read. Each enumeration lists the choices of a property, in order. */

typedef enum
{
  ORR_SEPARATOR_AUTOMATIC,
  ORR_SEPARATOR_TAB,
  ORR_SEPARATOR_SEMICOLON,
  ORR_SEPARATOR_BAR,
  ORR_SEPARATOR_COMMA,
  ORR_SEPARATOR_SPACE
} OrrSeparator;

typedef enum
{
  ORR_DECIMAL_AUTOMATIC,
  ORR_DECIMAL_POINT,
  ORR_DECIMAL_COMMA
} OrrDecimalMark;

typedef enum
{
  ORR_DATES_AUTOMATIC,
  ORR_DATES_DAY_FIRST,
  ORR_DATES_MONTH_FIRST
} OrrDateOrder;

typedef enum
{
  ORR_TABLE_SMOOTH,
  ORR_TABLE_STEPPED
} OrrTableMotion;

typedef enum
{
  ORR_COLUMN_AUTOMATIC,
  ORR_COLUMN_IGNORED,
  ORR_COLUMN_TIME,
  ORR_COLUMN_NAME,
  ORR_COLUMN_VARIABLE,
  ORR_COLUMN_UNIT,
  /* These become ports, */
  ORR_COLUMN_VALUE,
  ORR_COLUMN_STATE,
  /* and these move their model too. */
  ORR_COLUMN_X,
  ORR_COLUMN_Y,
  ORR_COLUMN_Z,
  ORR_COLUMN_ROLL,
  ORR_COLUMN_PITCH,
  ORR_COLUMN_YAW,
  ORR_COLUMN_QX,
  ORR_COLUMN_QY,
  ORR_COLUMN_QZ,
  ORR_COLUMN_QW,
  ORR_COLUMN_JOINT
} OrrColumnRole;

/* As the line of the header. */
#define ORR_NO_HEADER (-1)

extern const OrrType orr_table_type;
extern const OrrType orr_column_type;
extern const OrrChoice orr_column_roles[];

/* NULL if @document has none. */
const OrrNode *orr_table_find (const OrrDocument *document);

/* Within a step. These add the node if it is not there. */
const OrrNode *orr_table_provide (OrrDocument *document);
const OrrNode *orr_table_provide_column (OrrDocument *document, const char *name);

/* Whether @assignment decides what is read, and so must be made first: "log.path=FILE",
 * "table.PROPERTY=VALUE" or "table/COLUMN.PROPERTY=VALUE". */
gboolean orr_table_takes_assignment (const OrrDocument *document, const char *assignment);
gboolean orr_table_assign (OrrDocument *document, const char *assignment, GError **error);
