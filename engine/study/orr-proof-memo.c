#include "study/orr-proof.h"

#include "base/orr-hash.h"

/* What a pair comes to is kept as a tree. A fork names a process that the step looked at, and has a branch
 * for each local that it has been found in. The memo leads from a pair, or from a fork and a local, to a fork
 * or an upshot. */

#define IS_FORK (1u << 31)

void
orr_proof_clear_memo (OrrProof *self)
{
  orr_id_map_clear (&self->memo);
  orr_id_map_init (&self->memo);
  g_array_set_size (self->forks, 0);
  g_array_set_size (self->upshots, 0);
}

static inline guint64
make_key (guint32 from, guint32 by)
{
  return (guint64) from << 32 | by;
}

static inline guint32
get_hint (guint64 key)
{
  return (guint32) (key * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15) >> 32);
}

static inline guint32
follow (const OrrProof *self, guint64 key)
{
  return orr_id_map_get (&self->memo, key, get_hint (key));
}

static G_GNUC_NO_INLINE const guint32 *
learn (OrrProof *self, OrrMovePair pair, guint64 key)
{
  guint32 upshot = self->upshots->len;
  const GArray *seen = orr_trial_explore (self->trial, pair);

  for (guint i = 0; i < seen->len; i++)
    {
      guint32 process = g_array_index (seen, guint32, i), fork = follow (self, key);

      if (fork == ORR_NONE)
        {
          orr_id_map_set (&self->memo, key, get_hint (key), fork = self->forks->len | IS_FORK);
          g_array_append_val (self->forks, process);
        }
      key = make_key (fork, self->present[process]);
    }
  orr_id_map_set (&self->memo, key, get_hint (key), upshot);
  return &g_array_index (self->upshots, guint32, upshot);
}

const guint32 *
orr_proof_recall (OrrProof *self, OrrMovePair pair)
{
  guint64 root = make_key (pair.move->id, pair.partner ? pair.partner->id : ORR_NONE);
  guint32 found = follow (self, root);

  while (G_UNLIKELY (found & IS_FORK))
    {
      if (found == ORR_NONE)
        return learn (self, pair, root);
      found = follow (
          self, make_key (found, self->present[g_array_index (self->forks, guint32, found & ~IS_FORK)]));
    }
  return &g_array_index (self->upshots, guint32, found);
}
