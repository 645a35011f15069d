/* speed.h: how this machine's cores compare with the one that the prices are for. */
#pragma once

/* How many times as long a core takes. Neither its clock nor its name tells that, so the first call
 * times some marks, for about 10 microseconds. A core that has just woken may read far too slow. */
double gs_slowdown(void);

/* The same from a hundred times as many marks. From then on gs_slowdown() gives this. */
double gs_settled_slowdown(void);
