// Uses 0 to mean "nothing found yet", so it misses cubes that are equal at the start.
#include <stdio.h>

static int n, k, cube[8], links[8], linked[8][8];
static int best = 0;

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
    for (int j = 0; j < links[s]; j++) {
        int c = linked[s][j];
        cube[c] = (cube[c] + s + 1) % 5;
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
        if (presses > 0 && solved() && (best == 0 || presses < best)) best = presses;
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
    printf("%d\n", best > 0 ? best : -1);
    return 0;
}
