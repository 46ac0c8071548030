#include "visual/orr-verdicts.h"

/* There is a table of 2^bits verdicts once there have been that many. */
#define FEW_BITS 8
#define MANY_BITS 16

void
orr_verdicts_clear (OrrVerdicts *self)
{
  g_free (self->hashed);
  g_free (self->numbers);
}

static void
grow (OrrVerdicts *self, guint bits)
{
  g_free (self->hashed);
  self->hashed = g_new0 (struct _OrrKeptVerdict, 1 << bits);
  self->bits = bits;

  /* Only the pages that are written to take memory. */
  if (bits == MANY_BITS)
    self->numbers = g_malloc0 (ORR_SHORT_CODES / 2 / 4);
}

void
orr_verdicts_keep (OrrVerdicts *self, OrrCode code, gboolean holds)
{
  OrrRuleVerdict verdict = holds ? ORR_VERDICT_HOLDS : ORR_VERDICT_FAILS;
  guint place = orr_verdicts_place_number (code);

  if (orr_verdicts_has_place (self, code))
    self->numbers[place / 4] |= (guint8) (verdict << place % 4 * 2);
  else if (self->hashed)
    *orr_verdicts_hash (self, code) = (struct _OrrKeptVerdict){ code, verdict };
  if (self->bits == MANY_BITS)
    return;
  self->n_kept++;
  if (self->n_kept == 1 << FEW_BITS || self->n_kept == 1 << MANY_BITS)
    grow (self, self->hashed ? MANY_BITS : FEW_BITS);
}
