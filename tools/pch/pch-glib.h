#include <glib.h>
#include <math.h>
