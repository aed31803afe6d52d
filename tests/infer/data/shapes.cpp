// Virtual calls, exceptions, templates and static constructors.
#include <cstdio>

struct Shape {
  virtual ~Shape() = default;
  virtual double area() const = 0;
};

struct Square : Shape {
  double side;
  explicit Square(double side) : side(side) {}
  double area() const override { return side * side; }
};

struct Negative { double side; };

struct Guard {
  const char *name;
  Guard(const char *name) : name(name) { std::printf("enter %s\n", name); }
  ~Guard() { std::printf("leave %s\n", name); }
};

static Guard program("program");

__attribute__((noinline)) Shape *make(double side) {
  Guard guard("make");
  if (side < 0) throw Negative{side};
  return new Square(side);
}

template <typename T, typename Method> double call(T *object, Method method) { return (object->*method)(); }

int main(int count, char **) {
  for (int side = 2 * count; side > -3; side -= 3) {
    try {
      Shape *shape = side % 2 ? make(side) : make(side + 1);
      std::printf("%.1f\n", call(shape, &Shape::area));
      delete shape;
    } catch (const Negative &negative) {
      std::printf("negative %.1f\n", negative.side);
    }
  }
}
