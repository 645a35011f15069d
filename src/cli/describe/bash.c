/* bash.c: completion for bash. It needs nothing from the bash-completion package. */
#include <stdio.h>

#include "cli/describe/describe.h"
#include "cli/options/options.h"

/* Bash makes three words of --name=value, and two of --name= . */
static const char opening[] =
    "# Completion for gpusieve, generated from its table of options.\n"
    "_gpusieve() {\n"
    "    local word=${COMP_WORDS[COMP_CWORD]} option=${COMP_WORDS[COMP_CWORD - 1]} choices=\n"
    "    if [[ $word == = ]]; then\n"
    "        word='' option+='='\n"
    "    elif [[ $option == = ]]; then\n"
    "        option=${COMP_WORDS[COMP_CWORD - 2]}=\n"
    "    fi\n"
    "    COMPREPLY=()\n"
    "    case $option in\n";

static const char closing[] = "    esac\n"
                              "    mapfile -t COMPREPLY < <(compgen -W \"$choices\" -- \"$word\")\n"
                              "}\n"
                              "complete -F _gpusieve gpusieve\n";

static void put_case(const cli_option *option)
{
    printf("    --%s=", option->name);
    if (!option->value_optional)
        printf(" | --%s", option->name);
    if (!option->value_optional && option->letter != 0)
        printf(" | -%c", option->letter);
    if (cli_option_takes_file(option)) {
        /* Readline knows best how to quote names and follow folders. */
        puts(") compopt -o default 2>/dev/null; return 0 ;;");
        return;
    }
    fputs(") choices='", stdout);
    for (const cli_choice *choice = option->choices; choice && choice->word != NULL; choice++)
        printf("%s%s", choice == option->choices ? "" : " ", choice->word);
    puts("' ;;");
}

void describe_for_bash(void)
{
    fputs(opening, stdout);
    for (const cli_option *option = cli_options; option->group != NULL; option++)
        if (option->argument != NULL)
            put_case(option);
    fputs("    *=) ;;\n    *) choices='", stdout);
    for (const cli_option *option = cli_options; option->group != NULL; option++)
        printf("\n        --%s", option->name);
    puts("' ;;");
    fputs(closing, stdout);
}
