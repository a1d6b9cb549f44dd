#include "../squares/squares.h"

#include <pybind11/pybind11.h>
#include <stdexcept>

PYBIND11_MODULE(squares, module)
{
    module.def("sum_squares", [](int count) {
        int sum = 0;
        cudaError_t status = sum_squares(count, &sum);
        if (status != cudaSuccess)
            throw std::runtime_error(cudaGetErrorName(status));
        return sum;
    });
}
