// Uses the data, thread-local variables and unwinder of libstdc++ and libgcc_s, and libgomp.
#include <cstdlib>
#include <iostream>
#include <mutex>
#include <omp.h>
#include <stdexcept>

int main()
{
    static std::once_flag flag;
    std::call_once(flag, [] { std::cout << "once " << std::strtol("42", nullptr, 10); });
    try {
        throw std::runtime_error("caught");
    } catch (const std::exception &error) {
        std::cout << ' ' << error.what() << std::endl;
    }
    return omp_get_max_threads() < 1;
}
