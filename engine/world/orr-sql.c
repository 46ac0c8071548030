#include "world/orr-sql.h"

#include "orr-worlds.h"

#include <poll.h>

const char *
orr_sql_get_script (const char *name)
{
  g_autofree char *path = g_strconcat ("/worlds/", name, ".sql", NULL);
  g_autoptr (GBytes) bytes =
      g_resource_lookup_data (orr_worlds_get_resource (), path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);

  return bytes ? g_bytes_get_data (bytes, NULL) : NULL;
}

int
orr_sql_poll (int fd, short events, int wake_fd, gint64 deadline)
{
  struct pollfd fds[] = { { fd, events }, { wake_fd, POLLIN } };
  gint64 left = MAX (deadline - g_get_monotonic_time (), 0);

  if (ppoll (fds, 2, &(struct timespec){ left / G_USEC_PER_SEC, left % G_USEC_PER_SEC * 1000 }, NULL) <= 0)
    return 0;
  return (fds[0].revents ? 1 : 0) | (fds[1].revents ? 2 : 0);
}

void
orr_sql_take_integer (const OrrSqlRow *row, gpointer data)
{
  *(gint64 *) data = row->integers[0];
}
