// Answers only if its own empty folder is all that it can touch. Its arguments are a
// path outside, a loopback port and a process, all of them the test's own.
#include <arpa/inet.h>
#include <dirent.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

int main(int count, char **arguments) {
    struct sockaddr_in listener = {.sin_family = AF_INET, .sin_port = htons(atoi(arguments[2]))};
    listener.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    int entries = 0;
    for (DIR *here = opendir("."); readdir(here);) entries++;
    if (count != 4 || entries != 2) puts("the folder is not empty");
    if (!fopen("own.txt", "w") || !fopen("/dev/null", "w")) puts("cannot write");
    if (chdir(getenv("TMPDIR")) || access("own.txt", F_OK)) puts("TMPDIR is elsewhere");
    if (mkdir("locked", 0700) || !fopen("locked/file", "w") || chmod("locked", 0)) puts("cannot lock");
    if (fopen(arguments[1], "w") || fopen("../beside.txt", "w")) puts("wrote outside");
    if (!connect(socket(AF_INET, SOCK_STREAM, 0), (void *)&listener, sizeof listener)) puts("connected");
    if (!kill(atoi(arguments[3]), 0)) puts("signalled");
    fflush(stdout);
    fputs("1\n", fopen("/dev/stdout", "w"));
}
