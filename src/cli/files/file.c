#include "cli/files/file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    LOCK_TRIES = 100,
    LOCK_PAUSE_MS = 20
};

bool cli_file_write(int file, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t written = write(file, (const char *)bytes + done, size - done);
        if (written >= 0)
            done += (size_t)written;
        else if (errno == EAGAIN) /* the parent left it non-blocking */
            (void)poll(&(struct pollfd){.fd = file, .events = POLLOUT}, 1, -1);
        else if (errno != EINTR)
            return false;
    }
    return true;
}

bool cli_file_overwrite(int file, const void *bytes, size_t size)
{
    return lseek(file, 0, SEEK_SET) == 0 && cli_file_write(file, bytes, size);
}

bool cli_file_read_at(int file, uint64_t offset, void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t got = pread(file, (char *)bytes + done, size - done, (off_t)(offset + done));
        if (got == 0)
            errno = ENODATA;
        if (got > 0)
            done += (size_t)got;
        else if (errno != EINTR)
            return false;
    }
    return true;
}

/* Returns `result`, and keeps errno. */
static int close_quietly(int file, int result)
{
    int problem = errno;
    close(file);
    errno = problem;
    return result;
}

bool cli_file_same_inode(const struct stat *one, const struct stat *other)
{
    return one->st_dev == other->st_dev && one->st_ino == other->st_ino;
}

/* A run that has just been killed keeps its locks until the driver has let go of the GPU. */
static bool lock(int file)
{
    for (int tries = 0; flock(file, LOCK_EX | LOCK_NB) != 0; tries++)
        if (errno != EWOULDBLOCK || tries == LOCK_TRIES || poll(NULL, 0, LOCK_PAUSE_MS) != 0)
            return false;
    return true;
}

int cli_file_open_locked(const char *path, int flags)
{
    struct stat held, named;
    int file = open(path, flags | O_CLOEXEC | O_NOFOLLOW | O_NOCTTY | O_NONBLOCK, DEFFILEMODE);
    if (file < 0)
        return -1;
    if (!lock(file) || fstat(file, &held) != 0)
        return close_quietly(file, -1);
    if (stat(path, &named) == 0 && cli_file_same_inode(&held, &named))
        return file;
    /* Its holder has just moved on to a newer file. */
    errno = EWOULDBLOCK;
    return close_quietly(file, -1);
}

const char *cli_file_problem(void)
{
    return errno == EWOULDBLOCK ? "it is in use by another run" : strerror(errno);
}

typedef struct {
    char path[PATH_MAX];
} folder_name;

static folder_name folder_of(const char *path)
{
    folder_name folder;
    snprintf(folder.path, sizeof folder.path, "%.*s.", (int)(basename(path) - path), path);
    return folder;
}

bool cli_file_sync_name(const char *path)
{
    int folder = open(folder_of(path).path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    /* EINVAL: this file system has no way to sync a folder. */
    return folder >= 0 && close_quietly(folder, fsync(folder) == 0 || errno == EINVAL);
}

bool cli_file_same_regular(const char *one, const char *other)
{
    struct stat ones, others;
    return stat(one, &ones) == 0 && stat(other, &others) == 0 && S_ISREG(ones.st_mode) &&
           cli_file_same_inode(&ones, &others);
}

bool cli_file_same_name(const char *one, const char *other)
{
    struct stat ones, others;
    return strcmp(basename(one), basename(other)) == 0 && stat(folder_of(one).path, &ones) == 0 &&
           stat(folder_of(other).path, &others) == 0 && cli_file_same_inode(&ones, &others);
}
