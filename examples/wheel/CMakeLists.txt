cmake_minimum_required(VERSION 3.20...4.1)
project(squares CXX CUDA)

find_package(CUDAToolkit REQUIRED)
find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 CONFIG REQUIRED)

pybind11_add_module(squares NO_EXTRAS module.cpp ../squares/squares.cu)
target_include_directories(squares PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
install(TARGETS squares DESTINATION .)
