cmake_minimum_required(VERSION 3.20)
project(squares CXX CUDA)

find_package(CUDAToolkit REQUIRED)
add_library(kernels STATIC ../squares/squares.cu)
target_include_directories(kernels PUBLIC ${CUDAToolkit_INCLUDE_DIRS})

add_executable(squares ../squares/main.cpp)
target_link_libraries(squares PRIVATE kernels)
install(TARGETS squares)

enable_testing()
add_test(NAME squares COMMAND squares)
