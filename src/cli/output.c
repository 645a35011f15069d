#include "cli/output.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    PIPE_BYTES = 1 << 20 /* the most that Linux gives an ordinary user */
};

static cli_exit failed(const cli_output *output)
{
    /* A reader that has seen enough, as head does, needs no message. */
    if (errno == EPIPE)
        return CLI_FAILED;
    const char *quote = output->is_standard ? "" : "'";
    return CLI_FAIL(CLI_FAILED, "cannot write to %s%s%s: %s", quote, output->name, quote,
                    strerror(errno));
}

/* Our own descriptors all close on exec, so one that does not came from the caller. */
static bool is_given_for_writing(int descriptor)
{
    return fcntl(descriptor, F_GETFD) == 0 && (fcntl(descriptor, F_GETFL) & O_ACCMODE) != O_RDONLY;
}

/* /dev/stdout may lead to a regular file, which the shell has opened and we must not replace. */
static bool is_standard_output(const struct stat *named)
{
    struct stat standard;
    return is_given_for_writing(STDOUT_FILENO) && fstat(STDOUT_FILENO, &standard) == 0 &&
           standard.st_dev == named->st_dev && standard.st_ino == named->st_ino;
}

static cli_exit open_named(const char *path, cli_output *output)
{
    struct stat named;
    int descriptor = cli_partial_descriptor(path);
    bool exists = stat(path, &named) == 0;
    if (exists && is_standard_output(&named))
        return CLI_OK;
    *output = (cli_output){.file = -1, .name = path};
    if (descriptor >= 0) {
        errno = EBADF;
        if (is_given_for_writing(descriptor))
            output->file = fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
    } else if (exists && !S_ISREG(named.st_mode)) {
        output->file = open(path, O_WRONLY | O_CLOEXEC | O_NOCTTY);
    } else if (exists || errno == ENOENT) {
        output->is_partial = true;
        output->file = cli_partial_create(path, exists ? &named : NULL, &output->partial);
    }
    return output->file < 0 ? failed(output) : CLI_OK;
}

cli_exit cli_output_open(const char *path, cli_output *output)
{
    *output = (cli_output){.file = STDOUT_FILENO, .name = "standard output", .is_standard = true};
    /* A file-size limit then fails the write, instead of killing the process. */
    sigaction(SIGXFSZ, &(struct sigaction){.sa_handler = SIG_IGN}, NULL);
    if (path != NULL && strcmp(path, "-") != 0)
        CLI_TRY(open_named(path, output));
    /* Only a matter of speed, and refused by all but pipes. */
    (void)fcntl(output->file, F_SETPIPE_SZ, PIPE_BYTES);
    return CLI_OK;
}

cli_exit cli_output_write(const cli_output *output, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t written = write(output->file, (const char *)bytes + done, size - done);
        if (written >= 0)
            done += (size_t)written;
        else if (errno == EAGAIN) /* the parent left it non-blocking */
            (void)poll(&(struct pollfd){.fd = output->file, .events = POLLOUT}, 1, -1);
        else if (errno != EINTR)
            return failed(output);
    }
    return CLI_OK;
}

cli_exit cli_output_rewind(const cli_output *output)
{
    return lseek(output->file, 0, SEEK_SET) == 0 ? CLI_OK : failed(output);
}

cli_exit cli_output_close(cli_output *output, cli_exit outcome)
{
    if (!output->is_standard && close(output->file) != 0 && outcome == CLI_OK)
        outcome = failed(output);
    if (!output->is_partial)
        return outcome;
    if (outcome == CLI_OK && !cli_partial_publish(&output->partial))
        outcome = failed(output);
    if (outcome != CLI_OK)
        cli_partial_discard(&output->partial);
    return outcome;
}
