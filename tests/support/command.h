/* command.h: runs the built command as a user would, and looks at what it wrote. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

typedef struct {
    int status;
    char out[8192], err[8192];
} command_result;

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* `program` is relative to the build folder, and `words` ends with NULL. Standard output goes to
 * `out_path` unless that is NULL. */
command_result command_spawn(const char *program, const char *const *words, const char *out_path);

command_result command_run(const char *const *words);

/* Start the command in `folder`, with these as its standard output and error, and do not wait. */
pid_t command_start(const char *folder, const char *const *words, int out, int err);

/* The status as a shell gives it: 128 + the signal, if one ended the process. */
int command_wait(pid_t child);

/* Run a script in an empty folder. There, `gpusieve` and `faulty` are those programs, forced onto
 * command_backend(); $GPUSIEVE and $BACKEND are the parts of the first. $ROOT is the repository,
 * $BUILD the build folder, and $FIXTURES tests/fixtures. `await TEST` waits until the test holds or
 * the latest background job ends. */
command_result command_shell(const char *script);

/* Expect the script to succeed, with exactly this standard output. `need PROGRAM`, `need_a_gpu` and
 * `need_another_user` may skip the test. After the last, `as_another_user` is the command as user
 * 4242, who is also in group 4343. */
void command_expect_script(const char *script, const char *output);

/* The same for tests/cli/scripts/NAME.sh, in which the lines that start with #> are the output. */
void command_expect_file(const char *name);
#define SCRIPT_TEST(suite, name)                                                                   \
    Test(suite, name)                                                                              \
    {                                                                                              \
        command_expect_file(#name);                                                                \
    }

/* "gpu" if GPUSIEVE_TEST_GPU=1, and otherwise "cpu". */
const char *command_backend(void);

/* Run with --json on command_backend(), and assert that it succeeded there. */
command_result command_run_json(const char *const *words);

/* The value of the first entry with this key, which must be there. */
uint64_t command_json_integer(const command_result *result, const char *key);
double command_json_real(const command_result *result, const char *key);

void command_expect_text(const char *output, const char *part);

/* Expect this status, no standard output, and one line of error that holds `part`. */
void command_expect_error(command_result result, int status, const char *part);
