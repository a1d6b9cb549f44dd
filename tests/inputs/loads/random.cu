// arc4random came with glibc 2.36.
#include <cstdio>
#include <cstdlib>

int main()
{
    return std::printf("ran %d\n", arc4random() == 0) < 0;
}
