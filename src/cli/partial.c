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

static const int fatal_signals[] = {SIGHUP,  SIGINT,  SIGQUIT, SIGPIPE, SIGTERM,
                                    SIGXCPU, SIGUSR1, SIGUSR2, SIGALRM};

enum {
    MOST_UNFINISHED = 2 /* a result and its plot */
};

static const cli_partial *_Atomic unfinished[MOST_UNFINISHED];

/* False if no slot holds `before`. */
static bool replace_unfinished(const cli_partial *before, const cli_partial *after)
{
    for (size_t i = 0; i < MOST_UNFINISHED; i++) {
        if (unfinished[i] == before) {
            unfinished[i] = after;
            return true;
        }
    }
    return false;
}

static void remove_and_die(int number)
{
    for (size_t i = 0; i < MOST_UNFINISHED; i++) {
        const cli_partial *partial = unfinished[i];
        if (partial != NULL)
            unlink(partial->temporary);
    }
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

/* The descriptor whose entry in /proc is `path` itself, or -1. */
static int descriptor_at(const char *path)
{
    char entry[PATH_MAX];
    struct stat named, own;
    const char *name = basename(path);
    snprintf(entry, sizeof entry, "/proc/self/fd/%s", name);
    bool is_entry = lstat(path, &named) == 0 && S_ISLNK(named.st_mode) && lstat(entry, &own) == 0 &&
                    named.st_dev == own.st_dev && named.st_ino == own.st_ino;
    return is_entry ? (int)strtol(name, NULL, 10) : -1;
}

/* Unlike realpath(), this follows a link to a file that is not there yet, and stops at a
 * descriptor. The links must not form a loop. */
static bool follow_links(const char *path, char target[PATH_MAX])
{
    char link[PATH_MAX];
    target[0] = '\0';
    while (move_to(target, path)) {
        if (descriptor_at(target) >= 0)
            return true;
        ssize_t length = readlink(target, link, sizeof link - 1);
        if (length < 0)
            return errno == EINVAL || errno == ENOENT;
        link[length] = '\0';
        path = link;
    }
    return false;
}

int cli_partial_descriptor(const char *path)
{
    char target[PATH_MAX];
    return access(path, F_OK) == 0 && follow_links(path, target) ? descriptor_at(target) : -1;
}

/* A regular file is known by its inode, and one not yet there by its folder's and its name. */
typedef struct {
    struct stat inode;
    char name[PATH_MAX];
} place;

static bool locate(const char *path, place *found)
{
    char target[PATH_MAX];
    found->name[0] = '\0';
    if (stat(path, &found->inode) == 0)
        return S_ISREG(found->inode.st_mode);
    if (errno != ENOENT || !follow_links(path, target))
        return false;
    snprintf(found->name, sizeof found->name, "%s", basename(target));
    return move_to(target, ".") && stat(target, &found->inode) == 0;
}

bool cli_partial_same_file(const char *path, const char *other_path)
{
    place one, other;
    return locate(path, &one) && locate(other_path, &other) &&
           one.inode.st_dev == other.inode.st_dev && one.inode.st_ino == other.inode.st_ino &&
           strcmp(one.name, other.name) == 0;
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
    errno = EMFILE;
    int file = replace_unfinished(NULL, partial) ? mkostemp(partial->temporary, O_CLOEXEC) : -1;
    if (file < 0)
        replace_unfinished(partial, NULL);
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
    replace_unfinished(partial, NULL);
    return true;
}

void cli_partial_discard(const cli_partial *partial)
{
    unlink(partial->temporary);
    replace_unfinished(partial, NULL);
}
