// Uses 0.15 s of CPU time in each of four threads.
#include <pthread.h>
#include <stdio.h>
#include <time.h>

static void *spin(void *unused) {
    struct timespec used = {0};
    while (used.tv_sec == 0 && used.tv_nsec < 150000000) clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return unused;
}

int main(void) {
    pthread_t threads[4];
    for (int i = 0; i < 4; i++) pthread_create(&threads[i], NULL, spin, NULL);
    for (int i = 0; i < 4; i++) pthread_join(threads[i], NULL);
    puts("1");
}
