#pragma once

#include "base/orr-id-map.h"
#include "trace/orr-heap.h"

/* Logs repeat few values, so what a trigger made of each is kept by its code. Zeroed, it is ready for use. */
typedef struct
{
  guint n_kept;
  guint bits;
  struct _OrrKeptVerdict *hashed; /* 2^bits of the latest; NULL until it has been given a good many */
  guint8 *numbers; /* two bits for every short number; NULL until it has been given more still */
} OrrVerdicts;

typedef enum
{
  ORR_VERDICT_UNKNOWN,
  ORR_VERDICT_FAILS,
  ORR_VERDICT_HOLDS,
} OrrRuleVerdict;

struct _OrrKeptVerdict
{
  OrrCode code;
  OrrRuleVerdict verdict;
};

/* Codes of decimals below this are short: their digits make less than 2^19. */
#define ORR_SHORT_CODES (1u << 24)

void orr_verdicts_clear (OrrVerdicts *self);
void orr_verdicts_keep (OrrVerdicts *self, OrrCode code, gboolean holds);

/* Numbers with the same sign and count of decimals are neighbours, so that a log uses few cache lines. */
static inline guint
orr_verdicts_place_number (OrrCode code)
{
  return (code >> 1 & 15) * (ORR_SHORT_CODES >> 5) + (code >> 5);
}

static inline gboolean
orr_verdicts_has_place (const OrrVerdicts *self, OrrCode code)
{
  return self->numbers && code < ORR_SHORT_CODES && code % 2 == 0;
}

/* A log of ever-changing texts has them in the order of their codes, and so goes through the table in order.
 */
static inline struct _OrrKeptVerdict *
orr_verdicts_hash (const OrrVerdicts *self, OrrCode code)
{
  return &self->hashed[code % 2 ? (code >> 2) & ((1u << self->bits) - 1)
                                : code * 2654435761u >> (32 - self->bits)];
}

static inline OrrRuleVerdict
orr_verdicts_find (const OrrVerdicts *self, OrrCode code)
{
  guint place = orr_verdicts_place_number (code);

  if (orr_verdicts_has_place (self, code))
    return (OrrRuleVerdict) (self->numbers[place / 4] >> place % 4 * 2 & 3);
  return self->hashed && orr_verdicts_hash (self, code)->code == code
             ? orr_verdicts_hash (self, code)->verdict
             : ORR_VERDICT_UNKNOWN;
}
