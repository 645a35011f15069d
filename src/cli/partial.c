/*
 * partial.c: there is no fsync before the rename. However the process ends, others see the old file
 * or the whole new one; a sync would guard only against a crash of the machine, and would hold
 * every run to the speed of the disk.
 */
#include "cli/partial.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const int fatal_signals[] = {SIGHUP, SIGINT, SIGQUIT, SIGPIPE, SIGTERM, SIGXCPU};

static const char *_Atomic unfinished;

static void remove_and_die(int number)
{
    const char *path = unfinished;
    if (path != NULL)
        unlink(path);
    /* Not SA_RESETHAND: a second signal could then kill us on another thread before the unlink. */
    sigaction(number, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
    raise(number);
}

/* A signal that is ignored, as under nohup, stays so. */
static void catch_signals(sigset_t *caught)
{
    sigemptyset(caught);
    for (size_t i = 0; i < sizeof fatal_signals / sizeof *fatal_signals; i++) {
        struct sigaction before;
        if (sigaction(fatal_signals[i], NULL, &before) != 0 || before.sa_handler == SIG_IGN)
            continue;
        sigaction(fatal_signals[i], &(struct sigaction){.sa_handler = remove_and_die}, NULL);
        sigaddset(caught, fatal_signals[i]);
    }
}

/* Make `path` lead to `name`, taken from the folder that `path` is in. */
static bool move_to(char path[PATH_MAX], const char *name)
{
    const char *slash = strrchr(path, '/');
    size_t folder = slash == NULL || name[0] == '/' ? 0 : (size_t)(slash + 1 - path);
    if ((size_t)snprintf(path + folder, PATH_MAX - folder, "%s", name) < PATH_MAX - folder)
        return true;
    errno = ENAMETOOLONG;
    return false;
}

/* Unlike realpath(), this follows a link to a file that is not there yet. */
static bool follow_links(const char *path, char target[PATH_MAX])
{
    char link[PATH_MAX];
    target[0] = '\0';
    while (move_to(target, path)) {
        ssize_t length = readlink(target, link, sizeof link - 1);
        if (length < 0)
            return errno == EINVAL || errno == ENOENT;
        link[length] = '\0';
        path = link;
    }
    return false;
}

static mode_t new_file_mode(void)
{
    mode_t mask = umask(0);
    umask(mask);
    return DEFFILEMODE & ~mask;
}

int cli_partial_create(const char *path, const struct stat *older, cli_partial *partial)
{
    /* A rename asks only the folder's leave, and would replace a read-only file. */
    if ((older != NULL && access(path, W_OK) != 0) || !follow_links(path, partial->target))
        return -1;
    memcpy(partial->temporary, partial->target, sizeof partial->temporary);
    if (!move_to(partial->temporary, "gpusieve-partial-XXXXXX"))
        return -1;

    sigset_t caught, before;
    catch_signals(&caught);
    pthread_sigmask(SIG_BLOCK, &caught, &before);
    int file = mkostemp(partial->temporary, O_CLOEXEC);
    if (file >= 0)
        unfinished = partial->temporary;
    pthread_sigmask(SIG_SETMASK, &before, NULL);

    /* Some file systems have no modes, and refuse; the file then stays as private as they allow. */
    if (file >= 0)
        (void)fchmod(file, older != NULL ? older->st_mode & ACCESSPERMS : new_file_mode());
    return file;
}

bool cli_partial_publish(const cli_partial *partial)
{
    if (rename(partial->temporary, partial->target) != 0)
        return false;
    unfinished = NULL;
    return true;
}

void cli_partial_discard(const cli_partial *partial)
{
    unlink(partial->temporary);
    unfinished = NULL;
}
