#include "trace/orr-summary.h"

#include "base/orr-array.h"

#include <math.h>

#define FIRST_SLOTS 8u

void
orr_summary_clear (OrrSummary *self)
{
  g_free (self->bins);
  *self = (OrrSummary){ 0 };
}

static inline guint64
get_key (const OrrSummary *self, double number)
{
  guint64 bits;

  memcpy (&bits, &number, sizeof bits);
  return bits >> self->shift;
}

/* The bin of @number, or the empty slot for it. */
static inline OrrSummaryBin *
find_bin (const OrrSummary *self, double number)
{
  guint64 key = get_key (self, number);

  for (guint32 slot = (guint32) ((key ^ key >> 32) * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15) >> 40);; slot++)
    {
      OrrSummaryBin *bin = &self->bins[slot & (self->n_slots - 1)];

      if (bin->weight == 0 || get_key (self, bin->low) == key)
        return bin;
    }
}

static inline void
pour (OrrSummary *self, OrrSummaryBin given)
{
  OrrSummaryBin *bin = find_bin (self, given.low);

  if (G_LIKELY (bin->weight > 0))
    *bin =
        (OrrSummaryBin){ MIN (bin->low, given.low), MAX (bin->high, given.high), bin->weight + given.weight };
  else
    {
      *bin = given;
      self->n_bins++;
    }
}

static void
rehash (OrrSummary *self, guint32 n_slots, guint32 shift)
{
  g_autofree OrrSummaryBin *bins = self->bins;
  guint32 count = self->n_slots;

  self->bins = g_new0 (OrrSummaryBin, n_slots);
  self->n_slots = n_slots;
  self->n_bins = 0;
  self->shift = shift;
  for (guint32 i = 0; bins && i < count; i++)
    if (bins[i].weight > 0)
      pour (self, bins[i]);
}

static inline void
add_bin (OrrSummary *self, OrrSummaryBin bin)
{
  pour (self, bin);
  while (G_UNLIKELY (self->n_bins * 2 > self->n_slots))
    if (self->n_bins > ORR_SUMMARY_BINS)
      rehash (self, self->n_slots, self->shift + 1);
    else
      rehash (self, self->n_slots * 2, self->shift);
}

static void
begin (OrrSummary *self, double origin, double extreme)
{
  self->origin = origin;
  self->low = self->high = extreme;
  rehash (self, FIRST_SLOTS, 0);
}

void
orr_summary_stretch (OrrSummary *self, double number)
{
  self->low = MIN (number, self->low);
  self->high = MAX (number, self->high);
}

void
orr_summary_add (OrrSummary *self, double number, double weight)
{
  double offset;

  if (G_UNLIKELY (!isfinite (number)))
    return;
  number += 0.0; /* minus zero is zero */
  if (G_UNLIKELY (!self->bins))
    begin (self, number, number);
  offset = number - self->origin;
  self->weight += weight;
  self->sum += offset * weight;
  self->squares += offset * offset * weight;
  orr_summary_stretch (self, number);
  add_bin (self, (OrrSummaryBin){ number, number, weight });
}

void
orr_summary_merge (OrrSummary *self, const OrrSummary *other)
{
  double offset;

  if (other->weight == 0)
    return;
  if (!self->bins)
    begin (self, other->origin, other->low);
  offset = other->origin - self->origin;
  self->weight += other->weight;
  self->sum += other->sum + offset * other->weight;
  self->squares += other->squares + offset * (2 * other->sum + offset * other->weight);
  orr_summary_stretch (self, other->low);
  orr_summary_stretch (self, other->high);
  if (other->shift > self->shift)
    rehash (self, self->n_slots, other->shift);
  for (guint32 i = 0; i < other->n_slots; i++)
    if (other->bins[i].weight > 0)
      add_bin (self, other->bins[i]);
}

double
orr_summary_get_mean (const OrrSummary *self)
{
  return self->weight > 0 ? self->origin + self->sum / self->weight : NAN;
}

double
orr_summary_get_variance (const OrrSummary *self)
{
  if (self->weight == 0)
    return NAN;
  return MAX (self->squares - self->sum * (self->sum / self->weight), 0) / self->weight;
}

static int
compare_bins (gconstpointer a, gconstpointer b)
{
  return ORR_COMPARE (((const OrrSummaryBin *) a)->low, ((const OrrSummaryBin *) b)->low);
}

static double
find_percentile (const OrrSummary *self, const GArray *bins, double percent)
{
  double wanted = self->weight * percent / 100;

  if (percent <= 0)
    return self->low;
  for (guint i = 0; i < bins->len && percent < 100; i++)
    {
      const OrrSummaryBin *bin = &g_array_index (bins, OrrSummaryBin, i);

      if (wanted <= bin->weight)
        return bin->low + (bin->high - bin->low) * (wanted / bin->weight);
      wanted -= bin->weight;
    }
  return self->high;
}

void
orr_summary_get_percentiles (const OrrSummary *self, const double *percents, guint count, double *out)
{
  g_autoptr (GArray) bins = g_array_sized_new (FALSE, FALSE, sizeof (OrrSummaryBin), self->n_bins);

  for (guint32 i = 0; i < self->n_slots; i++)
    if (self->bins[i].weight > 0)
      g_array_append_val (bins, self->bins[i]);
  g_array_sort (bins, compare_bins);
  for (guint i = 0; i < count; i++)
    out[i] = self->weight > 0 ? find_percentile (self, bins, percents[i]) : NAN;
}
