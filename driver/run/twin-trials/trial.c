/* Compiled by a twin and by its original, as C and as C++. It has the kinds of frame, loop and constant in
   which two builds of one gcc are known to differ. */
#ifdef __cplusplus
template <class T> struct Held {
    T value;
    virtual ~Held();
    virtual T twice() const
    {
        return value + value;
    }
};
template struct Held<double>;
int caught(void (*call)())
{
    try {
        Held<int> held;
        call();
    } catch (int number) {
        return number;
    }
    return 0;
}
#endif

void use(void *, ...);
long double third = 1.0L / 3;
const char *file = __FILE__;
__thread int counter;

int small_frame(int index)
{
    char bytes[24];
    use(bytes);
    return bytes[index] + counter + '\xff';
}

int large_frame(int size)
{
    char bytes[70000];
    use(bytes, __builtin_alloca(size));
    return __atomic_fetch_add(&size, bytes[0], __ATOMIC_SEQ_CST);
}

#ifdef HARDENED
#define TEN(x) x, x, x, x, x, x, x, x, x, x
double many_arguments(long a, double b)
{
    use(0, TEN(TEN(a)), TEN(a), TEN(a), TEN(a), TEN(a));
    use(0, TEN(TEN(a)), TEN(a), TEN(a), TEN(a), a, a, a, a, a);
    return b / a;
}
#endif

float sum(const float *a, const signed char *b, int count)
{
    float total = 0;
    for (int i = 0; i < count; i++)
        total += a[i] * b[i] / 7;
    return total;
}
