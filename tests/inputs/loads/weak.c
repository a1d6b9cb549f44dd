/* Whether a weak reference spares a program its version is up to the linker. */
#include <stdio.h>

unsigned arc4random(void) __attribute__((weak));

int main(void)
{
    return printf("ran %d\n", arc4random != NULL) < 0;
}
