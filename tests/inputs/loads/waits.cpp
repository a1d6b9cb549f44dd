// condition_variable::wait has a new version from gcc 12, and strtol another name from glibc 2.38.
#include <condition_variable>
#include <cstdio>
#include <cstdlib>

int main(int argc, char **argv)
{
    std::mutex mutex;
    std::unique_lock<std::mutex> lock(mutex);
    if (argc > 1 && std::strtol(argv[1], nullptr, 10))
        std::condition_variable().wait(lock);
    return std::puts("ran") < 0;
}
