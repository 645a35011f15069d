#include "sigint.h"

#include <signal.h>
#include <stdatomic.h>

#include "gpusieve.h"

static _Atomic(gpusieve_context *) watched;
static struct sigaction theirs;

static void on_sigint(int number, siginfo_t *info, void *machine_state)
{
    /* In this order, so that Python knows of the signal by the time the call ends. */
    if (theirs.sa_flags & SA_SIGINFO)
        theirs.sa_sigaction(number, info, machine_state);
    else
        theirs.sa_handler(number);
    gpusieve_interrupt(watched);
}

bool gs_sigint_watch(gpusieve_context *context)
{
    struct sigaction action;
    if (watched || sigaction(SIGINT, NULL, &action) != 0 || action.sa_handler == SIG_DFL ||
        action.sa_handler == SIG_IGN)
        return false;
    if (action.sa_sigaction != on_sigint)
        theirs = action;
    watched = context;
    action.sa_sigaction = on_sigint;
    action.sa_flags |= SA_SIGINFO;
    (void)sigaction(SIGINT, &action, NULL);
    return true;
}

void gs_sigint_unwatch(void)
{
    /* A handler that was installed during the call stays. */
    struct sigaction action;
    if (watched && sigaction(SIGINT, NULL, &action) == 0 && action.sa_sigaction == on_sigint)
        (void)sigaction(SIGINT, &theirs, NULL);
    watched = NULL;
}
