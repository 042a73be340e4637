#include <stdio.h>

int main(void) {
    int n, degrees, spell = 0, best = 0;
    scanf("%d", &n);
    while (n--) {
        scanf("%d", &degrees);
        if (degrees < 0) {
            spell++;
        } else {
            if (spell > best) best = spell;
            spell = 0;
        }
    }
    printf("%d\n", best);
}
