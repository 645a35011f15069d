/* device_absent.c: stands in for device.c in a build without nvcc. */
#include "bench/library/work.h"

result time_device_list(uint64_t start, uint64_t stop)
{
    (void)start, (void)stop;
    give_up("this build has no GPU engine");
}
