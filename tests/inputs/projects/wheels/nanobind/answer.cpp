#include <nanobind/nanobind.h>

NB_MODULE(answer, module)
{
    module.attr("value") = 42;
}
