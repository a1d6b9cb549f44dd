__global__ void fill(int *values)
{
    values[threadIdx.x] = 1;
}

int main()
{
    fill<<<1, 1>>>(nullptr);
}
