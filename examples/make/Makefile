CUDA_PATH ?= /usr/local/cuda
NVCC ?= $(CUDA_PATH)/bin/nvcc
NVCCFLAGS ?= -O2
PREFIX ?= /usr/local
VPATH = ../squares

squares: main.o squares.o
	$(NVCC) $(NVCCFLAGS) $^ -o $@

%.o: %.cpp squares.h
	$(NVCC) $(NVCCFLAGS) -c $< -o $@

%.o: %.cu squares.h
	$(NVCC) $(NVCCFLAGS) -c $< -o $@

.PHONY: check install clean
check: squares
	./squares

install: squares
	install -D -t $(DESTDIR)$(PREFIX)/bin squares

clean:
	$(RM) squares *.o
