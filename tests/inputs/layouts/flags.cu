// On ARM an unnamed bit-field aligns its struct, for the host alone.
struct Flags {
    unsigned char on : 1;
    unsigned : 7;
};
struct P {
    char tag;
    Flags f;
    short n;
};

__global__ void k(P *p)
{
    p->n = 42;
}
