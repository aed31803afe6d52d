// Handlers within handlers, cleanups, and an argument that 32-bit Windows builds in place.
struct Guard {
  Guard();
  Guard(const Guard &);
  ~Guard();
  int depth;
};

void first(), second(), third(), fourth(), take(Guard);

int run() {
  Guard outer;
  try {
    take(outer);
  } catch (int &code) {
    Guard inner;
    try {
      first();
    } catch (...) {
      second();
    }
    third();
    return code;
  } catch (...) {
    fourth();
  }
  return 0;
}
