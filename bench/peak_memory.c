/* peak_memory.c: runs a command, and prints its peak resident KiB as the last line. Linux starts a
 * child's peak at its parent's, so only a parent this small can see small peaks. */
#include <spawn.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int argc, char **argv)
{
    pid_t child = 0;
    int status = 0;
    struct rusage usage;
    if (argc < 2 || posix_spawnp(&child, argv[1], NULL, NULL, argv + 1, environ) != 0 ||
        wait4(child, &status, 0, &usage) != child || status != 0) {
        fputs("peak_memory: the command failed\n", stderr);
        return 1;
    }
    return printf("\n%ld\n", usage.ru_maxrss) < 0 || fflush(stdout) != 0;
}
