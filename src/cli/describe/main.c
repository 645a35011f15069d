/* main.c: the build runs this program to write the man page and the completions. */
#include <stdio.h>
#include <string.h>

#include "cli/describe/describe.h"

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*write)(void);
    } files[] = {{"gpusieve.1", describe_for_man},
                 {"gpusieve.bash", describe_for_bash},
                 {"gpusieve.zsh", describe_for_zsh}};
    for (size_t i = 0; argc == 2 && i < sizeof files / sizeof *files; i++)
        if (strcmp(argv[1], files[i].name) == 0) {
            files[i].write();
            return ferror(stdout) || fclose(stdout) != 0;
        }
    fputs("usage: describe gpusieve.1|gpusieve.bash|gpusieve.zsh\n", stderr);
    return 2;
}
