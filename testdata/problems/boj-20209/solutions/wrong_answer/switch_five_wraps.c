// Assumes that every switch moves its cubes, so the steps restart from 1 at switch 5.
#include <stdio.h>

static int n, k, cube[8], links[8], linked[8][8];
static int best = -1;

static int read_int(void) {
    int value;
    return scanf("%d", &value) == 1 ? value : 0;
}

static void read_input(void) {
    n = read_int();
    k = read_int();
    for (int c = 0; c < n; c++) cube[c] = read_int();
    for (int s = 0; s < k; s++) {
        links[s] = read_int();
        for (int j = 0; j < links[s]; j++) linked[s][j] = read_int() - 1;
    }
}

static void press(int s) {
    int step = s % 4 + 1;
    for (int j = 0; j < links[s]; j++) {
        int c = linked[s][j];
        cube[c] = (cube[c] + step) % 5;
    }
}

static int solved(void) {
    for (int c = 1; c < n; c++) {
        if (cube[c] != cube[0]) return 0;
    }
    return 1;
}

static void search(int s, int presses) {
    if (s == k) {
        if (solved() && (best < 0 || presses < best)) best = presses;
        return;
    }
    for (int times = 0; times < 5; times++) {
        search(s + 1, presses + times);
        press(s);
    }
}

int main(void) {
    read_input();
    search(0, 0);
    printf("%d\n", best);
    return 0;
}
