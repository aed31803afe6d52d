// What only a processor runs: exceptions, virtual calls, varargs, assembly and computed jumps.
struct Shape {
    virtual ~Shape() {}
    virtual long double area() const = 0;
};

struct Square : Shape {
    double side[4] = {1, 2, 3, 4};
    long double area() const override { return side[0] * 3.25L; }
};

struct Guard {
    ~Guard();
};

void inspect(const Shape &, Square copy);
thread_local int depth;
template <class T> T twice(T value) { return value + value; }

int guarded() {
    try {
        Guard guard;
        Square square;
        inspect(square, square);
    } catch (int code) {
        return twice(code);
    } catch (...) {
        throw;
    }
    return depth++;
}

__int128 sum(int count, ...) {
    __builtin_va_list list;
    __builtin_va_start(list, count);
    __int128 total = (__int128)1 << 100;
    while (count--) total += __builtin_va_arg(list, long);
    __builtin_va_end(list);
    return total;
}

int interpret(const unsigned char *code, int *counter) {
    static void *const steps[] = {&&stop, &&count};
    goto *steps[*code++];
count:
    __atomic_fetch_add(counter, 1, __ATOMIC_RELAXED);
    asm volatile("" ::: "memory");
    goto *steps[*code++];
stop:
    return *counter;
}

void scale(float *values, int length) {
    for (int i = 0; i < length; i++) values[i] = twice(values[i]) / 3;
}
